//! `#[derive(ToolError)]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Data, DeriveInput, Fields, Ident, LitStr, Path, Variant, parse_quote};

use crate::attribute::{Errors, marker, once};

/// A variant, and the type of the code that it stands for. An internal error and an invalid argument have none.
struct Mapping<'a> {
    variant: &'a Variant,
    code: Option<Ident>,
    is_invalid: bool,
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let mut api = None::<Path>;
    errors.read(&input.attrs, "tool_error", |item| match item.path.is_ident("api") {
        true => once(&mut api, item.value()?.parse()?, &item),
        false => Err(item.error("expected `api = PATH`")),
    });
    let api =
        errors.require(api, input.ident.span(), "name the generated module: `#[tool_error(api = PATH)]`");
    let mut mappings = Vec::new();
    match &input.data {
        Data::Enum(data) => {
            mappings.extend(data.variants.iter().filter_map(|variant| mapping(variant, &mut errors)))
        }
        _ => {
            errors.add(input.ident.span(), "`ToolError` is derived on an enum, with a variant for each code")
        }
    }
    let expansion = api.map(|api| {
        let arms = mappings.iter().map(|mapping| arm(mapping, &api));
        let codes =
            mappings.iter().filter_map(|mapping| mapping.code.as_ref()).map(|code| code_path(&api, code));
        impls(input, quote!(match error { #(#arms)* }), codes)
    });
    errors.finish(expansion, || impls(input, quote!(::core::unreachable!()), std::iter::empty()))
}

fn mapping<'a>(variant: &'a Variant, errors: &mut Errors) -> Option<Mapping<'a>> {
    // The inner `None` is `internal` or `invalid`.
    let mut stated = None::<Option<LitStr>>;
    let mut is_invalid = false;
    errors.read(&variant.attrs, "tool_error", |item| {
        let code = if item.path.is_ident("code") {
            Some(item.value()?.parse()?)
        } else if item.path.is_ident("internal") || item.path.is_ident("invalid") {
            is_invalid = item.path.is_ident("invalid");
            None
        } else {
            return Err(item.error("expected `code = \"CODE\"`, `invalid` or `internal`"));
        };
        once(&mut stated, code, &item).map_err(|_| item.error("a variant has one `code`, or is `internal`"))
    });
    let span = variant.ident.span();
    let unnamed =
        if let Fields::Unnamed(fields) = &variant.fields { Some(fields.unnamed.len()) } else { None };
    let (code, problem) = match stated {
        Some(None) => {
            (None, (unnamed != Some(1)).then_some("this variant holds its cause as one unnamed field"))
        }
        stated => {
            let code = match stated.flatten() {
                Some(code) => marker(&code.value(), code.span()),
                None => Some(variant.ident.clone()),
            };
            let misnamed =
                code.is_none().then_some("an error code starts with an ASCII letter, and is not `self`");
            (
                code,
                misnamed.or(unnamed.filter(|count| *count != 1).map(
                    |_| "give the variant the code's fields by name, or the code's type as its one field",
                )),
            )
        }
    };
    let mapping = Mapping { variant, code, is_invalid };
    problem.inspect(|problem| errors.add(span, problem)).is_none().then_some(mapping)
}

fn arm(Mapping { variant, code, is_invalid }: &Mapping, api: &Path) -> TokenStream {
    let name = &variant.ident;
    let (pattern, error) = match (code, &variant.fields) {
        (None, _) if *is_invalid => {
            (quote!((fault)), quote!(::core::convert::Into::<::toolspec::Fault>::into(fault)))
        }
        (None, _) => (quote!((cause)), quote!(::toolspec::Internal::new(cause))),
        (Some(code), Fields::Unnamed(_)) => {
            (quote!((inner)), quote!(::core::convert::Into::<#api::errors::#code>::into(inner)))
        }
        (Some(code), fields) => {
            let fields: Vec<_> = fields.iter().map(|field| &field.ident).collect();
            let code = code_path(api, code);
            (
                quote!({ #(#fields),* }),
                quote_spanned!(name.span()=> #code { #(#fields: ::core::convert::Into::into(#fields)),* }),
            )
        }
    };
    quote!(Self::#name #pattern => ::toolspec::ToolError::into_failure(#error),)
}

/// The type of `code`, with every token at its name. The compiler's complaints then point there too.
fn code_path(api: &Path, code: &Ident) -> TokenStream {
    let at_code = |mut token: TokenTree| {
        token.set_span(code.span());
        token
    };
    quote!(#api::errors::#code).into_iter().map(at_code).collect()
}

fn impls(input: &DeriveInput, body: TokenStream, codes: impl Iterator<Item = TokenStream>) -> TokenStream {
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let mut raising = input.generics.clone();
    raising.params.push(parse_quote!(__Operation: #(::toolspec::Declares<#codes> +)* Sized));
    let (raising, ..) = raising.split_for_impl();
    quote! {
        #[automatically_derived]
        #[allow(clippy::useless_conversion)]
        impl #generics ::toolspec::ToolError for #name #arguments #bounds {
            fn into_failure(self) -> ::toolspec::Failure {
                let error = self;
                #body
            }
        }

        #[automatically_derived]
        impl #raising ::toolspec::RaisedBy<__Operation> for #name #arguments #bounds {}
    }
}
