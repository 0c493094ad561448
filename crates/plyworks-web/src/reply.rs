//! JSON in and out. Every failure is an object with the key `error`.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use plyworks::Error;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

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

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(bytes)
        .map_err(|error| Refusal(StatusCode::BAD_REQUEST, format!("bad request: {error:.300}")))
}

/// The body of a request, whatever type it claims.
pub(crate) struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes = Bytes::from_request(request, state).await.map_err(|refused| {
            Refusal(
                refused.status(),
                format!("the request is cut short, or over {} KiB", crate::LARGEST_REQUEST >> 10),
            )
        })?;
        parse(&bytes).map(Self)
    }
}

/// Does `work` off the threads that serve sockets.
pub(crate) async fn blocking(work: impl FnOnce() -> Result<Value, Error> + Send + 'static) -> Reply {
    let result = tokio::task::spawn_blocking(work).await.map_err(|error| Error::Failed(error.to_string()))?;
    Ok(Json(result?))
}
