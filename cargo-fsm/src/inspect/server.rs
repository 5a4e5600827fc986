//! Serves the page, which is part of this program, and what it asks of the recording. No request reaches a file.

use std::collections::{BTreeSet, HashMap};
use std::net::TcpListener;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::{Shared, view};
use crate::description::Description;
use crate::picture::{self, Scene, Setting};
use crate::recording::MachineId;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        &[$($((concat!("/", $name), $kind, include_str!(concat!("../../page/", $name))),)*)*]
    };
}

/// Each with its path and its type.
const FILES: &[(&str, &str, &str)] = files! {
    "text/css; charset=utf-8": "page.css" "marks.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8": "main.js" "api.js" "camera.js" "chart.js" "details.js" "dom.js" "keys.js" "lanes.js"
        "log.js" "picker.js" "status.js" "theme.js" "time.js" "timeline.js" "why.js";
};

#[derive(Clone)]
struct Server {
    shared: Shared,
    scenes: Arc<Mutex<HashMap<MachineId, Arc<Scene>>>>,
}

pub fn serve(listener: TcpListener, shared: Shared) -> Result<()> {
    let text = |kind: &'static str, text: String| get(move || async move { ([(header::CONTENT_TYPE, kind)], text) });
    let routes = Router::new()
        .route("/", text("text/html; charset=utf-8", include_str!("../../page/index.html").to_owned()))
        .route("/chart.css", text("text/css; charset=utf-8", picture::styles(":where([data-theme=dark])")))
        .route("/api/status", get(status))
        .route("/api/chart", get(chart))
        .route("/api/view", get(view));
    let routes =
        FILES.iter().fold(routes, |routes, (path, kind, file)| routes.route(path, text(kind, (*file).to_owned())));
    let routes = routes.layer(middleware::from_fn(guard)).with_state(Server { shared, scenes: Arc::default() });
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(crate::STACK_BYTES).build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
        Ok(axum::serve(listener, routes).await?)
    })
}

/// A site that has pointed its own name at this computer still sends that name. A tunnel may change the port.
fn is_local(host: &HeaderValue) -> bool {
    let (name, port) = host.to_str().map(|host| host.split_once(':').unwrap_or((host, "80"))).unwrap_or_default();
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}

async fn guard(request: Request, next: Next) -> Response {
    let hosts = Vec::from_iter(request.headers().get_all(header::HOST));
    if !matches!(hosts[..], [host] if is_local(host)) {
        return (StatusCode::FORBIDDEN, "The inspector answers only to 127.0.0.1 and localhost.\n").into_response();
    }
    let headers = [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("cache-control", "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

async fn status(State(server): State<Server>, Query(asked): Query<view::StatusQuery>) -> Response {
    Json(view::status(&server.shared.read(), &asked)).into_response()
}

async fn view(State(server): State<Server>, Query(asked): Query<view::ViewQuery>) -> Response {
    view::view(&server.shared.read().recording, &asked).map(Json).ok_or(StatusCode::NOT_FOUND).into_response()
}

#[derive(Deserialize)]
struct ChartQuery {
    machine: MachineId,
    /// States, with commas.
    #[serde(default)]
    folded: String,
}

#[derive(Serialize)]
struct Picture {
    description: Arc<Description>,
    svg: Option<String>,
    /// Why there is none.
    failure: Option<String>,
}

async fn chart(State(server): State<Server>, Query(asked): Query<ChartQuery>) -> Result<Json<Picture>, StatusCode> {
    let description = server.shared.read().recording.machines.get(asked.machine).map(|it| it.description.clone());
    let (description, folded) =
        (description.ok_or(StatusCode::NOT_FOUND)?, BTreeSet::from_iter(asked.folded.split(',').flat_map(str::parse)));
    let own = description.clone();
    let draw = move || picture::svg(&server.scene(asked.machine, &own)?.folded(&folded), Setting::InPage(&|_| false));
    Ok(Json(match tokio::task::spawn_blocking(draw).await.unwrap_or_else(|error| Err(error.into())) {
        Ok(svg) => Picture { description, svg: Some(svg), failure: None },
        Err(error) => Picture { description, svg: None, failure: error.to_string().lines().next().map(str::to_owned) },
    }))
}

impl Server {
    /// Making one leaks its chart, so each is made once.
    fn scene(&self, machine: MachineId, description: &Description) -> Result<Arc<Scene>> {
        let scenes = || self.scenes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(scene) = scenes().get(&machine) {
            return Ok(scene.clone());
        }
        let scene = Arc::new(Scene::new(description)?);
        Ok(scenes().entry(machine).or_insert(scene).clone())
    }
}
