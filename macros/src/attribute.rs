//! What the three derives share: reading attributes, gathering errors, and naming generated types.

use heck::ToUpperCamelCase;
use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Error, Ident};

/// Every mistake in one derive, so that a single run reports them all.
#[derive(Default)]
pub struct Errors(Vec<Error>);

impl Errors {
    pub fn add(&mut self, span: Span, message: impl std::fmt::Display) {
        self.0.push(Error::new(span, message));
    }

    /// Calls `read` on each item of each `#[name(...)]` attribute.
    pub fn read(
        &mut self,
        attributes: &[Attribute],
        name: &str,
        mut read: impl FnMut(ParseNestedMeta) -> syn::Result<()>,
    ) {
        let ours = attributes.iter().filter(|attribute| attribute.path().is_ident(name));
        self.0.extend(ours.filter_map(|attribute| attribute.parse_nested_meta(&mut read).err()));
    }

    /// Reports a missing item, unless another mistake may be the reason why it was not seen.
    pub fn require<T>(&mut self, item: Option<T>, span: Span, message: &str) -> Option<T> {
        if item.is_none() && self.0.is_empty() {
            self.add(span, message);
        }
        item
    }

    /// The expansion if there was no mistake. Otherwise the errors and `stub`, which keeps the missing
    /// impl from causing more of them.
    pub fn finish(self, expansion: Option<TokenStream>, stub: impl FnOnce() -> TokenStream) -> TokenStream {
        match expansion {
            Some(expansion) if self.0.is_empty() => expansion,
            _ => self.0.iter().map(Error::to_compile_error).chain([stub()]).collect(),
        }
    }
}

/// Fills `slot`, which an earlier item must not have filled.
pub fn once<T>(slot: &mut Option<T>, value: T, item: &ParseNestedMeta) -> syn::Result<()> {
    if slot.replace(value).is_some() { Err(item.error("this is given twice")) } else { Ok(()) }
}

/// The type that the generator emits for the group, family or code `name`, if `name` can be one.
pub fn marker(name: &str, span: Span) -> Option<Ident> {
    let name = name.trim_start_matches("r#").to_upper_camel_case();
    let valid =
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.is_ascii() && name != "Self";
    valid.then(|| Ident::new(&name, span))
}
