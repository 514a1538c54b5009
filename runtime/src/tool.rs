//! A fixed operation or a family's member, ready to be listed and called. Each costly part is made on
//! first use, so a server starts at once however many tools it has.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use toolspec_contract::{BuiltIn, Fault, ListedTool, Mirror, Profile, Repair, Validator, clients};

use crate::api::{ArgumentPolicy, Behavior, FamilyDefinition, Operation};
use crate::family::AnyMember;
use crate::mcp::Entries;
use crate::{Caller, Failure, json};

/// One slot for each [`Profile`].
type PerProfile<T> = [OnceLock<T>; 3];

pub(crate) struct Tool {
    pub name: String,
    pub behavior: &'static Behavior,
    pub origin: Origin,
    input: OnceLock<Box<Validator>>,
    sound: PerProfile<bool>,
    strict_input: PerProfile<Box<Validator>>,
    output: OnceLock<Option<Box<Validator>>>,
    error_when: OnceLock<Option<Box<Validator>>>,
    entries: PerProfile<Entries>,
    mirrored: OnceLock<Vec<Mirror>>,
}

pub(crate) enum Origin {
    Fixed { operation: &'static Operation, group: usize, position: usize },
    Member { family: &'static FamilyDefinition, definition: Arc<dyn AnyMember> },
}

/// Why a caller may neither see nor call a tool.
pub(crate) enum Denial {
    Scope,
    Role(&'static str),
    Confined,
}

/// Whether a caller has the scope and the role that `behavior` asks for.
pub(crate) fn grants(behavior: &Behavior, caller: &dyn Caller) -> Result<(), Denial> {
    let Behavior { scopes, role, .. } = behavior;
    if !scopes.is_empty() && !scopes.iter().any(|scope| caller.scopes().covers(scope)) {
        return Err(Denial::Scope);
    }
    role.filter(|role| !caller.has_role(role)).map_or(Ok(()), |role| Err(Denial::Role(role)))
}

/// Compiles a schema that the generator has checked.
pub(crate) fn compile(schema: &str) -> Validator {
    Validator::new(json::parse_own(schema)).expect("the generator checks that each schema compiles")
}

impl Tool {
    pub fn fixed(operation: &'static Operation, group: usize, position: usize) -> Self {
        Self::new(
            operation.name.to_owned(),
            &operation.behavior,
            Origin::Fixed { operation, group, position },
        )
    }

    pub fn member(family: &'static FamilyDefinition, id: &str, definition: Arc<dyn AnyMember>) -> Self {
        let name = [family.prefix, id, family.suffix].concat();
        Self::new(name, &family.behavior, Origin::Member { family, definition })
    }

    fn new(name: String, behavior: &'static Behavior, origin: Origin) -> Self {
        let (input, sound, strict_input, output, error_when, entries, mirrored) = Default::default();
        Self { name, behavior, origin, input, sound, strict_input, output, error_when, entries, mirrored }
    }

    /// The stored definition behind a member.
    pub fn definition<M: Any>(&self) -> Option<&M> {
        let Origin::Member { definition, .. } = &self.origin else { return None };
        (&**definition as &dyn Any).downcast_ref()
    }

    /// The one predicate behind both listing and calling, over MCP and over routes.
    pub fn permits(&self, caller: &dyn Caller) -> Result<(), Denial> {
        grants(self.behavior, caller)?;
        if caller.may_use(&self.name) { Ok(()) } else { Err(Denial::Confined) }
    }

    /// The error that tells a caller of a denial.
    pub fn refusal(&self, denial: Denial) -> Failure {
        let reason = match denial {
            Denial::Scope => {
                let scopes = self.behavior.scopes;
                let details: [(&str, &dyn ToString); 2] =
                    [("tool", &self.name), ("scope", &scopes.join(" or "))];
                return Failure::built_in(BuiltIn::INSUFFICIENT_SCOPE, &details).with("scope", scopes[0]);
            }
            Denial::Role(role) => format!("it needs the role {role}."),
            Denial::Confined => "the token is confined to other tools.".to_owned(),
        };
        Failure::built_in(BuiltIn::FORBIDDEN, &[("tool", &self.name), ("reason", &reason)])
    }

    /// Whether the clients of a surface with this profile can take a member. The generator has checked
    /// the fixed tools.
    pub fn is_sound(&self, profile: Profile) -> bool {
        *self.sound[profile as usize].get_or_init(|| {
            let Origin::Member { family, .. } = self.origin else { return true };
            let faults = self.member_faults(profile);
            if !faults.is_empty() {
                let (name, key, faults) = (&self.name, family.key, faults.join("; "));
                tracing::warn!(
                    "{name:?} is left out of the family {key} under the profile {profile:?}: {faults}"
                );
            }
            faults.is_empty()
        })
    }

    /// Most members are listed and never called, so the validators that this compiles are not kept.
    fn member_faults(&self, profile: Profile) -> Vec<String> {
        let schema = self.input_schema();
        let mut faults = Vec::from_iter(clients::name_fault(&self.name));
        faults.extend(clients::input_faults(&schema));
        faults.extend(profile.faults(&schema));
        faults.extend(Validator::new(schema).err().map(|error| format!("its schema is invalid: {error}")));
        // A profile may move or drop what a reference points to.
        if faults.is_empty() && profile != Profile::Standard {
            let error = Validator::new(self.listed(profile).input_schema).err();
            faults.extend(error.map(|error| format!("its schema is invalid in this dialect: {error}")));
        }
        faults
    }

    /// The validator of a sound tool's arguments.
    pub fn input(&self) -> &Validator {
        self.input
            .get_or_init(|| Box::new(Validator::new(self.input_schema()).expect("only sound tools are used")))
    }

    fn input_schema(&self) -> Value {
        match &self.origin {
            Origin::Fixed { operation, .. } => json::parse_own(operation.input),
            Origin::Member { definition, .. } => for_clients(definition.describe().input_schema),
        }
    }

    /// Makes `arguments` what the handler may rely on, or says all that is wrong with them.
    pub fn accept(&self, arguments: &mut Value, policy: &ArgumentPolicy) -> Result<(), Vec<Fault>> {
        let validator = self.input();
        let declared = &validator.schema()["properties"];
        if let Value::Object(given) = arguments {
            for key in policy.discard.iter().filter(|key| declared.get(key).is_none()) {
                given.shift_remove(*key);
            }
        }
        let repair = if policy.coerce { Repair::NullsAndText } else { Repair::Nulls };
        if policy.profile != Profile::Standard {
            let listed = || {
                let schema = self.listed(policy.profile).input_schema;
                Box::new(Validator::new(schema).expect("a profile keeps a schema valid"))
            };
            self.strict_input[policy.profile as usize].get_or_init(listed).accept(arguments, repair)?;
        }
        validator.accept(arguments, repair)?;
        // A fixed tool's Rust type applies its defaults.
        if let Origin::Member { .. } = self.origin {
            apply_defaults(validator, arguments);
        }
        Ok(())
    }

    /// The arguments that clients repeat in headers. The other profiles have no way to ask for that.
    pub fn mirrored(&self, profile: Profile) -> &[Mirror] {
        let find = || Mirror::all(self.input().schema()).unwrap_or_default();
        if profile == Profile::Standard { self.mirrored.get_or_init(find) } else { &[] }
    }

    /// How `output` breaks the listed output schema.
    pub fn output_faults(&self, output: &Value) -> Vec<Fault> {
        let validator = self.output.get_or_init(|| self.behavior.output.schema().map(compile).map(Box::new));
        validator.iter().flat_map(|validator| validator.faults(output)).collect()
    }

    /// Whether this value of the `errorWhen` field makes the result an error.
    pub fn signals_error(&self, value: &Value) -> bool {
        let test = self
            .error_when
            .get_or_init(|| self.behavior.error_when.map(|(_, schema)| Box::new(compile(schema))));
        test.as_ref().is_some_and(|test| test.is_valid(value))
    }

    /// The tool's entry in a listing, as bytes.
    pub fn entries(&self, profile: Profile) -> &Entries {
        self.entries[profile as usize]
            .get_or_init(|| Entries::new(self.listed(profile), self.behavior.output))
    }

    fn listed(&self, profile: Profile) -> ListedTool {
        let (title, description, input_schema, hints) = match &self.origin {
            Origin::Fixed { operation, .. } => {
                let Operation { title, description, input, .. } = operation;
                (title.map(str::to_owned), description.map(str::to_owned), json::parse_own(input), None)
            }
            Origin::Member { definition, .. } => {
                let member = definition.describe();
                (member.title, member.description, for_clients(member.input_schema), member.hints)
            }
        };
        let tool = ListedTool {
            name: self.name.clone(),
            title,
            description,
            input_schema,
            output_schema: self.behavior.output.schema().map(json::parse_own),
            annotations: hints.unwrap_or(self.behavior.hints),
            icons: json::parse_icons(self.behavior.icons),
            meta: self.behavior.meta.map(json::parse_object),
        };
        tool.shown(profile)
    }
}

/// Adds the top-level defaults to valid arguments. No one has checked a member's, so one that breaks its
/// own schema is not applied.
fn apply_defaults(validator: &Validator, arguments: &mut Value) {
    let declared = validator.schema()["properties"].as_object().into_iter().flatten();
    let missing = declared.filter(|(key, _)| arguments.get(key).is_none());
    let defaults: Vec<_> =
        missing.filter_map(|(key, property)| Some((key.clone(), property.get("default")?.clone()))).collect();
    let (false, Value::Object(given)) = (defaults.is_empty(), &mut *arguments) else { return };
    given.extend(defaults);
    for fault in validator.faults(arguments) {
        if let (Value::Object(given), Some(key)) = (&mut *arguments, fault.path.0.first()) {
            given.shift_remove(key);
        }
    }
}

/// A member's schema, without what clients commonly stumble over.
fn for_clients(mut schema: Value) -> Value {
    if let Value::Object(keywords) = &mut schema {
        keywords.shift_remove("$schema");
        keywords.entry("properties").or_insert_with(|| crate::Object::new().into());
    }
    schema
}
