//! How a sign-in server comes to know Factotum.

use base::{Error, Result, text};
use rmcp::transport::auth::AuthorizationMetadata;
use serde_json::json;
use url::Url;

use super::{config::OAuthClient, draft::invalid, redirect};

pub(super) const CLIENT_NAME: &str = "Factotum";
/// Set by whoever builds Factotum for others and hosts its client metadata document.
const BUILT_IN_DOCUMENT: Option<&str> = option_env!("FACTOTUM_CLIENT_DOCUMENT");

pub(super) enum Registration {
    /// The client ID of one that was made by hand.
    Given(String),
    /// The address of a client metadata document, which the server reads.
    Document(String),
    Dynamic,
}

impl Registration {
    /// In the order that the protocol recommends. The last resort is to ask the user.
    pub(super) fn choose(client: &OAuthClient, server: &AuthorizationMetadata) -> Result<Self> {
        if let Some(id) = &client.client_id {
            return Ok(Self::Given(id.clone()));
        }
        let support = server.additional_fields.get("client_id_metadata_document_supported");
        let reads_documents = support.is_some_and(|support| support == true);
        let built_in = BUILT_IN_DOCUMENT.filter(|address| !address.is_empty());
        match client.document.as_deref().or(built_in) {
            Some(address) if reads_documents => Ok(Self::Document(address.to_owned())),
            _ if server.registration_endpoint.is_some() => Ok(Self::Dynamic),
            _ if reads_documents => Err(needs_document()),
            _ => Err(needs_client_id()),
        }
    }
}

impl OAuthClient {
    /// The text to publish at the address of its document.
    pub fn document_text(&self) -> Result<String> {
        let address = self.document.as_deref().unwrap_or_default().trim();
        check_document_address(address)?;
        // With no port, a server is to allow any (RFC 8252, section 7.3).
        let redirects = [false, true].map(|localhost| redirect::address(localhost, self.port));
        let document = json!({
            "client_id": address,
            "client_name": CLIENT_NAME,
            "application_type": "native",
            "redirect_uris": redirects,
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": "none",
        });
        Ok(format!("{document:#}"))
    }
}

pub(super) fn check_document_address(address: &str) -> Result<()> {
    let is_fit = |url: Url| {
        let has_login = !url.username().is_empty() || url.password().is_some();
        url.scheme() == "https" && url.path() != "/" && url.fragment().is_none() && !has_login
    };
    if Url::parse(address).is_ok_and(is_fit) {
        return Ok(());
    }
    Err(invalid(text!(
        "The address of a client document must start with https:// and include a path, as in https://example.com/factotum.json.",
        "客户端文档的地址须以 https:// 开头并带有路径，例如 https://example.com/factotum.json。"
    )))
}

fn needs_document() -> Error {
    Error::new(
        "needs_client_document",
        text!(
            "This server does not register apps automatically. Instead, it reads a client document that you publish.",
            "该服务器不会自动注册应用，而是读取你发布的客户端文档。"
        ),
        text!(
            "Edit the server. Under More options, enter an https address that you control, and publish the document that is shown there. Or enter a client ID from the server’s owner.",
            "请编辑该服务器，在“更多选项”中填写一个由你管理的 https 地址，并将显示的文档发布到该地址。也可以填写服务器所有者提供的客户端 ID。"
        ),
    )
}

fn needs_client_id() -> Error {
    Error::new(
        "needs_client_id",
        text!("This server does not register apps automatically.", "该服务器不会自动注册应用。"),
        text!(
            "Get a client ID from the server’s owner, then edit the server and enter the ID under More options. You can also add a key as a header instead.",
            "请向其所有者索取客户端 ID，然后编辑该服务器，在“更多选项”中填写。也可以在请求头中提供密钥。"
        ),
    )
}
