//! `#[derive(Service)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Field, Fields, Ident, Path, Token, Type};

use crate::attribute::{Errors, marker, once};

/// A group or a family that a field handles.
struct Duty<'a> {
    field: &'a Field,
    is_family: bool,
    marker: Ident,
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let (mut api, mut caller) = (None::<Path>, None::<Type>);
    errors.read(&input.attrs, "service", |item| {
        if item.path.is_ident("api") {
            once(&mut api, item.value()?.parse()?, &item)
        } else if item.path.is_ident("caller") {
            once(&mut caller, item.value()?.parse()?, &item)
        } else {
            Err(item.error("expected `api = PATH` or `caller = TYPE`"))
        }
    });
    let name = &input.ident;
    let api = errors.require(api, name.span(), "name the generated module: `#[service(api = PATH)]`");
    let duties = duties(input, &mut errors);

    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let caller = caller.map_or_else(|| quote!(::toolspec::User), |caller| quote!(#caller));
    let service = |body: TokenStream| {
        quote! {
            #[automatically_derived]
            impl #generics ::toolspec::Service for #name #arguments #bounds {
                type Caller = #caller;

                fn wire(self: ::std::sync::Arc<Self>) -> ::toolspec::wiring::Wiring {
                    let service = self;
                    #body
                }
            }
        }
    };
    let expansion = api.map(|api| {
        let fields = duties.iter().map(|Duty { field, is_family, marker }| {
            let (field, handler) = (&field.ident, &field.ty);
            let duty = if *is_family {
                quote!(HasFamily<#api::families::#marker, __Site>)
            } else {
                quote!(HasGroup<#api::wiring::groups::#marker, __Site>)
            };
            quote! {
                #[automatically_derived]
                impl #generics ::toolspec::wiring::#duty for #name #arguments #bounds {
                    type Handler = #handler;

                    fn handler(&self) -> &#handler {
                        &self.#field
                    }
                }
            }
        });
        let wire = quote_spanned!(name.span()=> #api::wiring::wire::<#name #arguments, __Site>);
        let service = service(quote!(#wire(service)));
        quote! {
            const _: () = {
                enum __Site {}
                #(#fields)*
                #service
            };
        }
    });
    errors.finish(expansion, || service(quote!(::core::unreachable!())))
}

fn duties<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Vec<Duty<'a>> {
    let fields = match &input.data {
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => &data.fields,
        _ => {
            errors.add(
                input.ident.span(),
                "a service is a struct with a named field for each group and family",
            );
            return Vec::new();
        }
    };
    let mut duties: Vec<Duty> = Vec::new();
    for (field, own_name) in fields.iter().filter_map(|field| Some((field, field.ident.as_ref()?))) {
        let mut named = Vec::new();
        errors.read(&field.attrs, "service", |item| {
            let is_family = item.path.is_ident("family");
            if is_family || item.path.is_ident("group") {
                let name = if item.input.peek(Token![=]) {
                    let value = item.value()?;
                    Ident::parse_any(value).map_err(|_| value.error("write the name without quotes"))?
                } else {
                    own_name.clone()
                };
                named.push((is_family, name));
            } else if !item.path.is_ident("skip") {
                return Err(item.error("expected `group = NAME`, `family = NAME` or `skip`"));
            }
            Ok(())
        });
        if !field.attrs.iter().any(|attribute| attribute.path().is_ident("service")) {
            named.push((false, own_name.clone()));
        }
        for (is_family, name) in named {
            match marker(&name.to_string(), name.span()) {
                None => errors.add(name.span(), "no group or family can have this name: if the field handles none, mark it `#[service(skip)]`"),
                Some(marker)
                    if duties.iter().any(|duty| duty.is_family == is_family && duty.marker == marker) =>
                {
                    errors.add(name.span(), format!("another field handles `{name}` already"));
                }
                Some(marker) => duties.push(Duty { field, is_family, marker }),
            }
        }
    }
    duties
}
