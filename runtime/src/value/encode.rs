//! From a handler's output to JSON text.

use serde::Serialize;
use serde_json::Value;
use toolspec_contract::Fault;

use super::{Map, Object, Patch, Quoted, Serde};
use crate::json;

/// Whether a value was written, or else which part of it JSON cannot hold.
pub type Encoded = Result<(), Fault>;

/// A type that has a JSON form.
pub trait Encode {
    /// Writes the value, or says which part of it JSON cannot hold.
    fn encode(&self, out: &mut Encoder) -> Encoded;
}

/// A type whose JSON form is an object, so that a tag can stand beside its fields.
pub trait Record {
    /// Writes the fields.
    fn encode_fields(&self, object: &mut ObjectEncoder<'_>) -> Encoded;
}

/// JSON text being written.
#[derive(Debug)]
pub struct Encoder(Vec<u8>);

pub(crate) fn to_json(value: &dyn Encode) -> Result<Vec<u8>, Fault> {
    let mut out = Encoder(Vec::with_capacity(512));
    value.encode(&mut out)?;
    Ok(out.0)
}

impl Encoder {
    /// Writes `record` as an object.
    pub fn record(&mut self, record: &dyn Record) -> Encoded {
        self.object(|object| record.encode_fields(object))
    }

    /// Writes `record` as an object whose first field is the tag.
    pub fn tagged(&mut self, key: &str, tag: &dyn Encode, record: &dyn Record) -> Encoded {
        self.object(|object| {
            object.field(key, tag)?;
            record.encode_fields(object)
        })
    }

    fn object(&mut self, fields: impl FnOnce(&mut ObjectEncoder<'_>) -> Encoded) -> Encoded {
        self.0.push(b'{');
        fields(&mut ObjectEncoder { out: self, empty: true })?;
        self.0.push(b'}');
        Ok(())
    }

    fn plain(&mut self, value: &(impl Serialize + ?Sized)) -> Encoded {
        json::write(&mut self.0, value);
        Ok(())
    }
}

/// A JSON object being written.
#[derive(Debug)]
pub struct ObjectEncoder<'a> {
    out: &'a mut Encoder,
    empty: bool,
}

impl ObjectEncoder<'_> {
    /// Writes a field.
    pub fn field(&mut self, key: &str, value: &dyn Encode) -> Encoded {
        if !std::mem::take(&mut self.empty) {
            self.out.0.push(b',');
        }
        json::write_text(&mut self.out.0, key);
        self.out.0.push(b':');
        value.encode(self.out).map_err(|fault| fault.under(key))
    }

    /// Writes a field unless it is absent.
    pub fn optional<T: Encode>(&mut self, key: &str, value: &Option<T>) -> Encoded {
        let Some(value) = value else { return Ok(()) };
        self.field(key, value)
    }

    /// Writes a field, or null, unless it is absent.
    pub fn patch<T: Encode>(&mut self, key: &str, value: &Patch<T>) -> Encoded {
        match value {
            Patch::Absent => Ok(()),
            Patch::Null => self.field(key, &Value::Null),
            Patch::Value(value) => self.field(key, value),
        }
    }

    /// Writes the further fields of an open record, none of which may have a `declared` key.
    pub fn rest(&mut self, fields: &Object, declared: &[&str]) -> Encoded {
        fields.iter().try_for_each(|(key, value)| match declared.contains(&key.as_str()) {
            true => Err(Fault::new("is a declared field, and stands among the extra ones").under(key)),
            false => self.field(key, value),
        })
    }
}

macro_rules! plain {
    ($($plain:ty),*) => {$(
        impl Encode for $plain {
            fn encode(&self, out: &mut Encoder) -> Encoded {
                out.plain(self)
            }
        }
    )*};
}
plain!(bool, i8, i16, i32, i64, u8, u16, u32, u64);

impl Encode for &str {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        json::write_text(&mut out.0, self);
        Ok(())
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        self.as_str().encode(out)
    }
}

impl Encode for Value {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        match self {
            Self::String(text) => text.encode(out),
            Self::Array(items) => items.encode(out),
            Self::Object(fields) => out.object(|object| object.rest(fields, &[])),
            scalar => out.plain(scalar),
        }
    }
}

impl Encode for f64 {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        finite_number(*self).and_then(|()| out.plain(self))
    }
}

/// The output of a tool that declares none.
impl Encode for () {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        out.object(|_| Ok(()))
    }
}

impl<T: ToString> Encode for Quoted<T> {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        out.plain(&self.0.to_string())
    }
}

impl<T: Serialize> Encode for Serde<T> {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        let start = out.0.len();
        serde_json::to_writer(&mut out.0, &self.0).map_err(|error| Fault::new(error.to_string()))?;
        // serde_json writes a NaN as null, so a null calls for a look at what the value holds.
        let has_null = memchr::memmem::find(&out.0[start..], b"null").is_some();
        has_null.then(|| serde_value::to_value(&self.0).ok()).flatten().map_or(Ok(()), |held| finite(&held))
    }
}

fn finite(value: &serde_value::Value) -> Encoded {
    use serde_value::Value::{F32, F64, Map, Newtype, Option, Seq};
    match value {
        F32(number) => finite_number(f64::from(*number)),
        F64(number) => finite_number(*number),
        Option(Some(inner)) | Newtype(inner) => finite(inner),
        Seq(items) => {
            items.iter().enumerate().try_for_each(|(at, item)| finite(item).map_err(|fault| fault.under(at)))
        }
        Map(fields) => fields.iter().try_for_each(|(key, field)| {
            finite(field)
                .map_err(|fault| fault.under(key.clone().deserialize_into::<String>().unwrap_or_default()))
        }),
        _ => Ok(()),
    }
}

fn finite_number(number: f64) -> Encoded {
    if number.is_finite() { Ok(()) } else { Err(Fault::new(format!("is {number}, which JSON cannot hold"))) }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        match self {
            Some(value) => value.encode(out),
            None => out.plain(&Value::Null),
        }
    }
}

impl<T: Encode> Encode for Box<T> {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        T::encode(self, out)
    }
}

impl<T: Record> Record for Box<T> {
    fn encode_fields(&self, object: &mut ObjectEncoder<'_>) -> Encoded {
        T::encode_fields(self, object)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        out.0.push(b'[');
        for (position, item) in self.iter().enumerate() {
            if position > 0 {
                out.0.push(b',');
            }
            item.encode(out).map_err(|fault| fault.under(position))?;
        }
        out.0.push(b']');
        Ok(())
    }
}

impl<T: Encode> Encode for Map<T> {
    fn encode(&self, out: &mut Encoder) -> Encoded {
        out.object(|object| self.iter().try_for_each(|(key, value)| object.field(key, value)))
    }
}

/// The fields of a record.
pub(crate) fn to_object(record: &dyn Encode) -> Result<super::Object, Fault> {
    match crate::json::parse_own(crate::json::as_text(&to_json(record)?)) {
        Value::Object(fields) => Ok(fields),
        _ => Ok(super::Object::new()),
    }
}
