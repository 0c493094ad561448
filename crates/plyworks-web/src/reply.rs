//! JSON in and out. Every failure is an object with the key `error`.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use plyworks::{Error, Signal};
use serde_json::{Value, json};

use crate::App;

pub(crate) struct Refusal(pub StatusCode, pub String);

pub(crate) type Reply = Result<Json<Value>, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = if matches!(error, Error::Input(_)) {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::INTERNAL_SERVER_ERROR
        };
        Self(status, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

/// The body of a request, whatever type it claims.
pub(crate) struct Body(pub Bytes);

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes = Bytes::from_request(request, state).await.map_err(|refused| {
            Refusal(
                refused.status(),
                format!(
                    "the request is cut short, or over {} KiB ({} MiB for a record)",
                    crate::LARGEST_REQUEST >> 10,
                    crate::LARGEST_RECORD >> 20
                ),
            )
        })?;
        Ok(Self(bytes))
    }
}

/// Does `work` off the threads that serve sockets.
pub(crate) async fn blocking(work: impl FnOnce() -> Result<Value, Error> + Send + 'static) -> Reply {
    let result = tokio::task::spawn_blocking(work).await.map_err(|error| Error::Failed(error.to_string()))?;
    Ok(Json(result?))
}

/// The workbench's answer to a request that needs no search.
pub(crate) async fn answer(app: Arc<App>, name: &'static str, body: Bytes) -> Reply {
    let request = plyworks_workbench::Request::parse(name, &body)?;
    blocking(move || app.workbench.handle(&request, &Signal::default(), &mut |_| {})).await
}
