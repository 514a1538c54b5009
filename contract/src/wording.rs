//! The validation library's errors, in words that let a model correct a value in one try.

use jsonschema::ValidationError;
use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use serde_json::{Map, Value};

use crate::fault::{Fault, Path, nearest, shorten};

/// The most keys or enum values that a message lists.
const MAX_LISTED: usize = 25;

/// Puts the validator's errors for `value` into words.
pub(crate) fn explain(errors: &[ValidationError], schema: &Value, value: &Value) -> Vec<Fault> {
    errors.iter().flat_map(|error| explain_one(error, schema, value)).collect()
}

fn explain_one(error: &ValidationError, root: &Value, whole: &Value) -> Vec<Fault> {
    let path = Path(error.instance_path().segments().map(|step| step.to_string()).collect());
    let found = whole.pointer(error.instance_path().as_str()).unwrap_or(&Value::Null);
    let holder = error.schema_path().as_str().rsplit_once('/').and_then(|(parent, _)| root.pointer(parent));
    let mut did_you_mean = None;
    let message = match error.kind() {
        Kind::AdditionalProperties { unexpected } => {
            let properties = holder.and_then(|schema| schema["properties"].as_object());
            return unexpected
                .iter()
                .take(crate::MAX_FAULTS)
                .map(|key| unknown_key(path.join(key), key, properties, found))
                .collect();
        }
        Kind::Required { property } => {
            let path = path.join(property.as_str().unwrap_or_default());
            return vec![Fault { path, message: "is required".to_owned(), did_you_mean }];
        }
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => match intended(error, context) {
            Some(branch) => return explain(branch, root, whole),
            None => return no_variant(error, context, path, whole),
        },
        Kind::Type { kind } => wrong_type(&type_names(kind), found),
        Kind::Enum { options } => {
            let options: Vec<_> = options.as_array().into_iter().flatten().collect();
            let names = options.iter().filter_map(|option| option.as_str());
            did_you_mean = found.as_str().and_then(|typed| nearest(typed, names)).map(str::to_owned);
            format!("expected one of {}, got {}", list(options), quote(found))
        }
        Kind::Minimum { limit } => format!("expected at least {limit}, got {found}"),
        Kind::Maximum { limit } => format!("expected at most {limit}, got {found}"),
        Kind::ExclusiveMinimum { limit } => format!("expected more than {limit}, got {found}"),
        Kind::ExclusiveMaximum { limit } => format!("expected less than {limit}, got {found}"),
        Kind::MinLength { limit } => format!("expected a length of at least {limit}, got {}", length(found)),
        Kind::MaxLength { limit } => format!("expected a length of at most {limit}, got {}", length(found)),
        Kind::MinItems { limit } => format!("expected at least {limit} item(s), got {}", length(found)),
        Kind::MaxItems { limit } => format!("expected at most {limit} item(s), got {}", length(found)),
        Kind::Pattern { pattern } => format!("expected text that matches {pattern}, got {}", quote(found)),
        Kind::Format { format } => format!("expected the format {format}, got {}", quote(found)),
        Kind::Custom { message, .. } => message.trim_end_matches('.').to_owned(),
        _ => error.masked().to_string(),
    };
    vec![Fault { path, message, did_you_mean }]
}

fn unknown_key(path: Path, key: &str, properties: Option<&Map<String, Value>>, object: &Value) -> Fault {
    let known = || properties.into_iter().flat_map(Map::keys).map(String::as_str);
    let did_you_mean = nearest(key, known().filter(|known| object.get(known).is_none())).map(str::to_owned);
    let message = match (&did_you_mean, known().next()) {
        (Some(_), _) => "is not a known key".to_owned(),
        (None, Some(_)) => format!("is not a known key: expected one of {}", list(known().collect())),
        (None, None) => "is not a known key: this object takes none".to_owned(),
    };
    Fault { path, message, did_you_mean }
}

/// The branch of a union that the caller most likely meant: of those whose JSON type and tag fit, the
/// one with the fewest faults.
fn intended<'a>(
    union: &ValidationError,
    branches: &'a [Vec<ValidationError<'static>>],
) -> Option<&'a [ValidationError<'static>]> {
    let fits = |branch: &&Vec<ValidationError>| {
        !branch.iter().any(|error| is_wrong_type(union, error) || wanted_tag(union, error).is_some())
    };
    branches.iter().filter(fits).min_by_key(|branch| branch.len()).map(Vec::as_slice)
}

fn is_wrong_type(union: &ValidationError, error: &ValidationError) -> bool {
    matches!(error.kind(), Kind::Type { .. })
        && error.instance_path().as_str() == union.instance_path().as_str()
}

/// The one value that a direct field of the union's object should have had, if that is what `error` says.
fn wanted_tag<'a>(union: &ValidationError, error: &'a ValidationError) -> Option<&'a Value> {
    let (parent, _) = error.instance_path().as_str().rsplit_once('/')?;
    let wanted = match error.kind() {
        Kind::Enum { options } => options.as_array().filter(|options| options.len() == 1)?.first()?,
        Kind::Constant { expected_value } => expected_value,
        _ => return None,
    };
    (parent == union.instance_path().as_str()).then_some(wanted)
}

fn no_variant(
    union: &ValidationError,
    branches: &[Vec<ValidationError>],
    path: Path,
    whole: &Value,
) -> Vec<Fault> {
    let errors = || branches.iter().flatten();
    let at = |error: &ValidationError| whole.pointer(error.instance_path().as_str()).unwrap_or(&Value::Null);
    let tags: Vec<_> = errors().filter_map(|error| wanted_tag(union, error)).collect();
    let fault = if let Some(error) = errors().find(|error| wanted_tag(union, error).is_some()) {
        let names = tags.iter().filter_map(|tag| tag.as_str());
        Fault {
            path: Path(error.instance_path().segments().map(|step| step.to_string()).collect()),
            did_you_mean: at(error).as_str().and_then(|typed| nearest(typed, names)).map(str::to_owned),
            message: format!("expected one of {}, got {}", list(tags), quote(at(error))),
        }
    } else {
        let mut types = Vec::new();
        for error in errors().filter(|error| is_wrong_type(union, error)) {
            if let Kind::Type { kind } = error.kind() {
                types.extend(type_names(kind));
            }
        }
        types.sort();
        types.dedup();
        Fault { path, message: wrong_type(&types, at(union)), did_you_mean: None }
    };
    vec![fault]
}

fn type_names(kind: &TypeKind) -> Vec<String> {
    match kind {
        TypeKind::Single(one) => vec![one.to_string()],
        TypeKind::Multiple(several) => several.iter().map(|one| one.to_string()).collect(),
    }
}

fn wrong_type(expected: &[String], found: &Value) -> String {
    let advice = if found == "" { ": to give no value, omit the key" } else { "" };
    format!("expected {}, got {}{advice}", expected.join(" or "), quote(found))
}

fn length(value: &Value) -> usize {
    value.as_array().map_or_else(|| value.as_str().unwrap_or_default().chars().count(), Vec::len)
}

fn quote(value: &Value) -> String {
    match value {
        Value::Array(_) => "an array".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        Value::String(text) => Value::from(shorten(text)).to_string(),
        scalar => scalar.to_string(),
    }
}

fn list(items: Vec<impl ToString>) -> String {
    let shown = items.iter().take(MAX_LISTED).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if items.len() > MAX_LISTED { format!("{shown} and {} more", items.len() - MAX_LISTED) } else { shown }
}
