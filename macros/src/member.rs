//! `#[derive(Member)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, Type};

use crate::attribute::{Errors, once};

/// The expression that gives each part of a member.
#[derive(Default)]
struct Parts {
    id: Option<TokenStream>,
    inputs: Option<TokenStream>,
    description: Option<TokenStream>,
    title: Option<TokenStream>,
    hints: Option<TokenStream>,
}

impl Parts {
    fn slot(&mut self, item: &ParseNestedMeta) -> syn::Result<&mut Option<TokenStream>> {
        match item.path.get_ident().map(ToString::to_string).as_deref() {
            Some("id") => Ok(&mut self.id),
            Some("inputs") => Ok(&mut self.inputs),
            Some("description") => Ok(&mut self.description),
            Some("title") => Ok(&mut self.title),
            Some("hints") => Ok(&mut self.hints),
            _ => Err(item.error("expected `id`, `inputs`, `description`, `title` or `hints`")),
        }
    }
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let (mut family, mut parts) = (None::<Type>, Parts::default());
    errors.read(&input.attrs, "member", |item| {
        if item.path.is_ident("family") {
            return once(&mut family, item.value()?.parse()?, &item);
        }
        let slot = parts.slot(&item)?;
        let value: Expr = item.value()?.parse()?;
        once(slot, quote!(#value), &item)
    });
    match &input.data {
        Data::Struct(data) => {
            for (field, member) in data.fields.iter().zip(data.fields.members()) {
                let value = quote_spanned!(field.ty.span()=> self.#member);
                errors.read(&field.attrs, "member", |item| once(parts.slot(&item)?, value.clone(), &item));
            }
        }
        _ => errors.add(input.ident.span(), "`Member` is derived on a struct"),
    }
    let (name, span) = (&input.ident, input.ident.span());
    let family = errors.require(family, span, "name the family: `#[member(family = api::families::NAME)]`");
    let id = errors.require(parts.id, span, "mark the field that holds the member's id with `#[member(id)]`");
    let inputs = errors.require(
        parts.inputs,
        span,
        "mark the field that declares the inputs with `#[member(inputs)]`",
    );

    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let member = |id: TokenStream, description: TokenStream| {
        let family = family.as_ref()?;
        Some(quote! {
            #[automatically_derived]
            #[allow(clippy::useless_conversion)]
            impl #generics ::toolspec::Member for #name #arguments #bounds {
                type Family = #family;

                fn id(&self) -> ::std::string::String {
                    #id
                }

                fn describe(&self) -> ::toolspec::MemberDescription {
                    #description
                }
            }
        })
    };
    let [title, description, hints] = [parts.title, parts.description, parts.hints].map(|part| match part {
        Some(part) => quote_spanned!(part.span()=> ::core::convert::Into::into(::std::borrow::ToOwned::to_owned(&#part))),
        None => quote!(::core::option::Option::None),
    });
    let expansion = id.zip(inputs).and_then(|(id, inputs)| {
        let schema = quote_spanned!(inputs.span()=> ::toolspec::InputSchema::input_schema(&#inputs));
        member(
            quote!(::std::string::ToString::to_string(&#id)),
            quote!(::toolspec::MemberDescription { title: #title, description: #description, input_schema: #schema, hints: #hints }),
        )
    });
    errors.finish(expansion, || {
        member(quote!(::core::unreachable!()), quote!(::core::unreachable!())).unwrap_or_default()
    })
}
