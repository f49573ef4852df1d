//! Reading `#[form(…)]` and doc comments.

use heck::ToLowerCamelCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, Meta, Result, Token, Type};

/// Each attribute's name, with its value if it has one.
pub(crate) struct Attributes(Vec<(String, Option<Expr>)>);

impl Attributes {
    /// Refuses any that is not among the `known` ones.
    pub fn parse(attributes: &[Attribute], known: &str) -> Result<Self> {
        let mut found = Vec::new();
        for attribute in attributes.iter().filter(|it| it.path().is_ident("form")) {
            attribute.parse_nested_meta(|meta| {
                let name = meta.path.require_ident()?.to_string();
                if !known.split_whitespace().any(|it| it == name) {
                    return Err(meta.error(format!("expected one of: {known}")));
                }
                let has_value = meta.input.peek(Token![=]);
                found.push((name, if has_value { Some(meta.value()?.parse()?) } else { None }));
                Ok(())
            })?;
        }
        Ok(Self(found))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(known, _)| known == name)
    }

    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.0.iter().find(|(known, _)| known == name)?.1.as_ref()
    }

    /// The key of the field or variant called `ident`.
    pub fn key(&self, ident: &Ident) -> TokenStream {
        let usual = ident.to_string().to_lower_camel_case();
        self.get("key").map_or(quote!(#usual), |key| quote!(#key))
    }

    /// The range of a number, if it has one of its own.
    fn bounds(&self) -> Option<TokenStream> {
        let (excludes_min, is_limit) = (self.has("above"), self.has("limit"));
        let one = syn::parse_quote!(1);
        let min = self.get("min").or(self.get("above")).or(is_limit.then_some(&one));
        let max = self.get("max").or(self.get("limit"));
        min.or(max)?;
        let [min, max] =
            [min, max].map(|end| end.map_or(quote!(None), |it| quote!(Some(f64::from(#it)))));
        Some(
            quote!(__form::Bounds { min: #min, excludes_min: #excludes_min, max: #max, is_limit: #is_limit }),
        )
    }

    /// Statements that hold `value`, which was read from `key`, to its range or length.
    pub fn enforce(&self, key: &TokenStream, value: &TokenStream) -> TokenStream {
        let mut code = TokenStream::new();
        if self.has("needs_items") {
            code.extend(quote!(object.needs_items(#key);));
        }
        if let Some(most) = self.get("most") {
            code.extend(quote!(object.limit(#key, #value.len(), #most);));
        }
        if let Some(bounds) = self.bounds() {
            let message = self.get("message").map_or(quote!(bounds.message()), |it| quote!(#it));
            code.extend(quote! {
                let bounds = #bounds;
                if !bounds.hold(&__form::Form::write(&#value)) {
                    object.error(#key, #message);
                }
            });
        }
        code
    }

    /// The shape of a key of type `kind`, with all that [`enforce`](Self::enforce) holds it to.
    pub fn shape(&self, kind: &Type) -> TokenStream {
        let mut shape = match self.get("shape") {
            Some(own) => quote!(#own()),
            None => quote!(<#kind as __form::Form>::shape()),
        };
        if self.has("needs_items") {
            shape = quote!(#shape.needing_items());
        }
        if let Some(most) = self.get("most") {
            shape = quote!(#shape.with_at_most(#most));
        }
        if let Some(unit) = self.get("unit") {
            shape = quote!(#shape.in_unit(#unit));
        }
        match self.bounds() {
            Some(bounds) => quote!(#bounds.narrow(#shape)),
            None => shape,
        }
    }
}

/// The first paragraph of the doc comment on `ident`, which must have one.
pub(crate) fn sentence(attributes: &[Attribute], ident: &Ident) -> Result<String> {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    let paragraph: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    if paragraph.is_empty() {
        return Err(Error::new_spanned(
            ident,
            "this needs a doc comment, for schemas and the manual",
        ));
    }
    Ok(paragraph.join(" "))
}
