//! What triggers declare: inputs, a tool, a schedule.

use croner::Cron;
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::{Map, Value};
use toolspec_contract::{Fault, Hints, Parameter, Repair, Validator};
use toolspec_server_expression::declaration_faults;
use toolspec_server_store::Timestamp;

/// A list of declared values, and its compiled check.
#[derive(Debug)]
pub struct Inputs {
    /// The declarations.
    pub declared: Vec<Parameter>,
    validator: Validator,
}

impl Inputs {
    /// Reads a list of declarations, or says what is wrong with it.
    pub fn parse(list: &Value) -> Result<Self, String> {
        let declared = Vec::<Parameter>::deserialize(list).map_err(|error| error.to_string())?;
        declaration_faults(&declared).into_iter().next().map_or(Ok(()), Err)?;
        let validator = Validator::new(Parameter::object_schema(&declared)).map_err(|error| error.message)?;
        Ok(Self { declared, validator })
    }

    /// The JSON Schema of an object of them.
    pub fn schema(&self) -> &Value {
        self.validator.schema()
    }

    /// Checks an object of them, and adds the defaults.
    pub fn accept(&self, value: &mut Value) -> Result<(), Vec<Fault>> {
        self.validator.accept(value, Repair::NullsAndText)?;
        with_defaults(&self.declared, value);
        Ok(())
    }

    /// The same, but what is not declared is dropped, as suits a sender that adds fields at will.
    pub fn select(&self, value: &mut Value) -> Result<(), Vec<Fault>> {
        if let Value::Object(fields) = value {
            fields.retain(|key, _| self.declared.iter().any(|one| one.name == *key));
        }
        self.accept(value)
    }
}

pub(crate) fn with_defaults(declared: &[Parameter], value: &mut Value) {
    let Value::Object(fields) = value else { return };
    for (name, default) in declared.iter().filter_map(|one| Some((&one.name, one.default.as_ref()?))) {
        fields.entry(name).or_insert_with(|| default.clone());
    }
}

/// What `trigger.tool` declares, apart from its inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlowTool {
    /// The name that clients call.
    pub name: String,
    /// A name for people.
    pub title: Option<String>,
    /// What it does.
    pub description: String,
    /// Its annotations, with MCP's defaults.
    pub hints: Hints,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Annotations {
    title: Option<String>,
    read_only: Option<bool>,
    destructive: Option<bool>,
    idempotent: Option<bool>,
    open_world: Option<bool>,
}

impl FlowTool {
    pub(crate) fn parse(params: &Map<String, Value>) -> Result<Self, String> {
        let text = |key| params.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
        let given = Option::<Annotations>::deserialize(params.get("annotations").unwrap_or(&Value::Null));
        let given = given.map_err(|error| format!("annotations: {error}"))?.unwrap_or_default();
        let read_only = given.read_only.unwrap_or(false);
        Ok(Self {
            name: text("name"),
            title: given.title.filter(|title| !title.trim().is_empty()),
            description: text("description"),
            hints: Hints {
                read_only,
                destructive: given.destructive.unwrap_or(!read_only),
                idempotent: given.idempotent.unwrap_or(false),
                open_world: given.open_world.unwrap_or(true),
            },
        })
    }
}

/// What `trigger.cron` declares.
#[derive(Clone, Debug)]
pub struct Schedule {
    cron: Cron,
    zone: TimeZone,
}

impl Schedule {
    /// Reads a cron expression and the name of a time zone, or says what is wrong with them.
    pub fn parse(expression: &str, zone: &str) -> Result<Self, String> {
        if !expression.starts_with('@') && expression.split_whitespace().count() != 5 {
            return Err("a schedule has five fields: minute, hour, day, month and weekday".to_owned());
        }
        let cron = expression.parse().map_err(|error| format!("schedule: {error}"))?;
        let zone = TimeZone::get(zone)
            .map_err(|_| format!("`{zone}` is no IANA time zone, such as Europe/Paris"))?;
        let schedule = Self { cron, zone };
        schedule
            .next_after(Timestamp::now())
            .map(|_| schedule)
            .ok_or_else(|| "the schedule never comes due".into())
    }

    /// Its first time after `instant`.
    pub fn next_after(&self, instant: Timestamp) -> Option<Timestamp> {
        let from = jiff::Timestamp::from_second(instant.as_millisecond().div_euclid(1000)).ok()?;
        let mut times = self.cron.iter_after(jiff::ZonedDateTime::new(from, self.zone.clone()));
        times.find(|time| time.timestamp() > from).map(|time| time.timestamp().into())
    }
}
