//! The derives of toolspec. Use them through the `toolspec` crate.
//!
//! They read no files. Each emits paths into the generated API and bounds on its types, so the compiler
//! holds the code to the spec.

#![warn(missing_docs)]

mod attribute;
mod member;
mod service;
mod tool_error;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Wires a struct's fields to the groups and families of a spec.
///
/// On the struct, `#[service(api = PATH)]` names the generated module, and `caller = TYPE` the handlers'
/// caller type if it is not `toolspec::User`. A field handles the group that it is named after, unless it
/// says otherwise:
///
/// | Attribute | The field handles |
/// |---|---|
/// | `#[service(group = a, group = b)]` | these groups |
/// | `#[service(family = a)]` | this family, and it may stand beside `group` |
/// | `#[service(family)]` | the family that it is named after |
/// | `#[service(skip)]` | nothing |
#[proc_macro_derive(Service, attributes(service))]
pub fn derive_service(input: TokenStream) -> TokenStream {
    service::derive(&parse_macro_input!(input as DeriveInput)).into()
}

/// Maps an error enum to the spec's codes, so that `?` works in each handler that declares them all.
///
/// On the enum, `#[tool_error(api = PATH)]` names the generated module. A variant stands for the code that
/// it is named after, with the code's fields as its own, unless it says otherwise:
///
/// | Attribute | The variant is |
/// |---|---|
/// | `#[tool_error(code = "a.b")]` | this code |
/// | `#[tool_error(invalid)]` | an invalid argument, whose one field is its `toolspec::Fault` |
/// | `#[tool_error(internal)]` | an internal error, whose one field is logged as its cause |
///
/// A variant may also hold the code's generated type as its one unnamed field. Each field is converted
/// with `Into`.
#[proc_macro_derive(ToolError, attributes(tool_error))]
pub fn derive_tool_error(input: TokenStream) -> TokenStream {
    tool_error::derive(&parse_macro_input!(input as DeriveInput)).into()
}

/// Makes a stored definition a member of a family.
///
/// On the struct, `#[member(family = PATH)]` names a type of the API's `families` module. Each part comes
/// from the field marked `#[member(PART)]`, or from `PART = EXPRESSION` on the struct, which may use `self`:
///
/// | Part | Type | |
/// |---|---|---|
/// | `id` | any `Display` | required |
/// | `inputs` | `Vec<Parameter>`, or a `Value` that holds a JSON Schema | required |
/// | `description`, `title` | `String` or `Option<String>` | |
/// | `hints` | `Hints` or `Option<Hints>` | the family's by default |
#[proc_macro_derive(Member, attributes(member))]
pub fn derive_member(input: TokenStream) -> TokenStream {
    member::derive(&parse_macro_input!(input as DeriveInput)).into()
}
