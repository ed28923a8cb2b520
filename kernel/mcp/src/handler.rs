//! Routes MCP requests to the runtime.

use std::sync::Arc;

use jacobian_runtime::Reply;
use jacobian_values::{Digest, shortened};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    GetPromptResult, Implementation, ListPromptsResult, ListResourceTemplatesResult, ListResourcesResult,
    ListToolsResult, PaginatedRequestParams, PromptMessage, ReadResourceRequestParams, ReadResourceResponse,
    ReadResourceResult, ResourceContents, Role, ServerCapabilities, ServerConfig,
};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use crate::surface::{self, CATALOG_URI, INSTRUCTIONS, INSTRUCTIONS_URI, PROMPTS};
use crate::{Invoker, Work, call};

type Context = rmcp::service::RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;

#[derive(Clone)]
pub struct Handler {
    pub invoker: Arc<dyn Invoker>,
}

fn not_found(uri: &str, message: String) -> ErrorData {
    ErrorData::resource_not_found(message, Some(serde_json::json!({"uri": shortened(uri, 1000)})))
}

impl Handler {
    async fn run(&self, work: Work, context: Context) -> Result<(Reply, String), ErrorData> {
        let lost = || ErrorData::internal_error("the call ended without a result", None);
        call::run(&*self.invoker, work, context).await.ok_or_else(lost)
    }

    async fn resource(&self, uri: &str, work: Work, context: Context) -> Result<String, ErrorData> {
        let (reply, text) = self.run(work, context).await?;
        match reply.structured["error"]["code"].as_str() {
            None => Ok(text),
            Some("unknown_artifact" | "invalid_uri") => Err(not_found(uri, text)),
            Some(_) => Err(ErrorData::internal_error(text, None)),
        }
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
            .with_server_info(Implementation::new("jacobian", env!("CARGO_PKG_VERSION")).with_title("Jacobian"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(&self, _: Page, _: Context) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(surface::tools()))
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Result<CallToolResponse, ErrorData> {
        let work = Work::of_tool(&request.name, request.arguments.unwrap_or_default()).ok_or_else(|| {
            let tools: Vec<_> = surface::tools().into_iter().map(|tool| tool.name).collect();
            let message =
                format!("there is no tool {:?}. The tools are {}", shortened(&request.name, 80), tools.join(", "));
            ErrorData::invalid_params(message, None)
        })?;
        let (reply, text) = self.run(work, context).await?;
        let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
        (result.structured_content, result.is_error) = (Some(reply.structured), Some(reply.is_error));
        Ok(result.into())
    }

    async fn list_resources(&self, _: Page, _: Context) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(surface::resources()))
    }

    async fn list_resource_templates(&self, _: Page, _: Context) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::with_all_items(surface::resource_templates()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let (text, mime_type) = match request.uri.as_str() {
            INSTRUCTIONS_URI => (INSTRUCTIONS.to_owned(), "text/plain"),
            CATALOG_URI => (self.resource(CATALOG_URI, Work::Catalog, context).await?, "application/json"),
            uri if uri.starts_with(Digest::URI_PREFIX) => {
                (self.resource(uri, Work::Artifact(uri.to_owned()), context).await?, "application/json")
            }
            uri => return Err(not_found(uri, format!("there is no resource {:?}", shortened(uri, 100)))),
        };
        Ok(ReadResourceResult::new(vec![ResourceContents::text(text, request.uri).with_mime_type(mime_type)]).into())
    }

    async fn list_prompts(&self, _: Page, _: Context) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(surface::prompts()))
    }

    async fn get_prompt(&self, request: GetPromptRequestParams, _: Context) -> Result<GetPromptResponse, ErrorData> {
        let unknown =
            || ErrorData::invalid_params(format!("there is no prompt {:?}", shortened(&request.name, 80)), None);
        let prompt = PROMPTS.iter().find(|prompt| prompt.name == request.name).ok_or_else(unknown)?;
        let text = match request.arguments.as_ref().and_then(|arguments| arguments.get(prompt.argument)?.as_str()) {
            Some(given) => format!("{}\n\nThe {}:\n{given}", prompt.text, prompt.argument),
            None => prompt.text.to_owned(),
        };
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }
}
