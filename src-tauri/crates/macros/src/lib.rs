//! The attribute that turns methods into commands. It is used through `assistant::commands`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, LitStr, Token, punctuated::Punctuated};

/// Makes each method of an `impl` block a command, by implementing `Noun` for its type.
///
/// A method's parameters are the command's arguments, and it returns a `Result` of the reply. It may
/// have two attributes:
///
/// - `#[reads(Tasks, Chats)]`: the topics whose changes make the window ask for the reply again.
/// - `#[command("chats")]`: the command's name, where it is not the method's.
#[proc_macro_attribute]
pub fn commands(
    _: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let block = syn::parse_macro_input!(item as ItemImpl);
    expand(block).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(mut block: ItemImpl) -> syn::Result<TokenStream> {
    let mut arms = Vec::new();
    let mut declarations = Vec::new();
    for item in &mut block.items {
        let ImplItem::Fn(method) = item else { continue };
        let (name, topics) = take_attributes(method)?;
        let syn::Signature { ident, inputs, output, asyncness, .. } = &method.sig;
        let syn::ReturnType::Type(_, reply) = output else {
            return Err(syn::Error::new_spanned(ident, "a command returns a Result"));
        };
        let mut keys = Vec::new();
        let mut types = Vec::new();
        for input in inputs {
            let FnArg::Typed(input) = input else { continue };
            let syn::Pat::Ident(key) = &*input.pat else {
                return Err(syn::Error::new_spanned(input, "an argument needs a plain name"));
            };
            keys.push(key.ident.to_string());
            types.push(&input.ty);
        }
        let call = quote!(noun.#ident(#(command.argument(#keys)?),*));
        let wait = asyncness.map(|_| quote!(.await));
        arms.push(quote!(#name => Some(Box::pin(async move { to_json(#call #wait?) }))));
        declarations.push(quote! {
            let arguments = [#(bindings.argument::<#types>(#keys)),*];
            bindings.command::<#reply>(#name, &arguments, &[#(Topic::#topics),*]);
        });
    }
    let noun = &block.self_ty;
    Ok(quote! {
        #block

        #[allow(unused_imports)]
        const _: () = {
            use ::assistant::{
                Topic,
                bindings::Bindings,
                commands::{Command, Noun, Reply, to_json},
            };

            impl Noun for #noun {
                fn reply_to(self: &::std::sync::Arc<Self>, command: &Command) -> Option<Reply> {
                    let (noun, command) = (self.clone(), command.clone());
                    match command.name() {
                        #(#arms,)*
                        _ => None,
                    }
                }

                fn declare(bindings: &mut Bindings) {
                    #(#declarations)*
                }
            }
        };
    })
}

/// Removes the two attributes, and returns the command's name and the topics that it reads.
fn take_attributes(method: &mut ImplItemFn) -> syn::Result<(String, Vec<Ident>)> {
    let mut name = method.sig.ident.to_string();
    let mut topics = Vec::new();
    for attribute in std::mem::take(&mut method.attrs) {
        if attribute.path().is_ident("reads") {
            topics.extend(
                attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)?,
            );
        } else if attribute.path().is_ident("command") {
            name = attribute.parse_args::<LitStr>()?.value();
        } else {
            method.attrs.push(attribute);
        }
    }
    Ok((name, topics))
}
