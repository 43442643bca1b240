//! Runs background jobs in search workers.
//!
//! Workers share memory only if the server sends special headers, and the page must work on any server. So a job's
//! task goes to its worker as bytes, and each answer comes back as bytes. Both ends are the same build, and these bytes
//! are never stored, so the types that they hold may change freely.

use std::any::type_name;
use std::collections::BTreeMap;
use std::sync::Arc;

use js_sys::{Function, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use super::messages::ToTab;
use crate::editor::analysis::Analyze;
use crate::games::search::{Budget, SearchMonitor};
use crate::job::{JobQueue, QueuedJob, Task};
use crate::play::demo::FindSolution;
use crate::play::{endless, salo, windup};
use crate::store::library::export::AuditPack;

/// Every type that implements [`Task`].
const TASK_KINDS: [TaskKind; 6] = [
    TaskKind::of::<salo::hint::Query>(),
    TaskKind::of::<windup::hint::Query>(),
    TaskKind::of::<FindSolution>(),
    TaskKind::of::<endless::Run>(),
    TaskKind::of::<Analyze>(),
    TaskKind::of::<AuditPack>(),
];

/// Takes an answer as bytes.
type AnswerSink<'a> = dyn Fn(&[u8]) + 'a;

/// How to send one type of task to a search worker, and how to run it there.
struct TaskKind {
    /// Called in the game worker. Returns `None` if the job's task is of another type.
    encode: fn(&QueuedJob) -> Option<EncodedJob>,
    /// Called in the search worker, with the bytes of the task.
    run: fn(&[u8], &Budget, &AnswerSink) -> postcard::Result<()>,
}

struct EncodedJob {
    task: Vec<u8>,
    /// Decodes an answer, and gives it to the job.
    deliver: Box<AnswerSink<'static>>,
}

/// What a search worker is sent: an index into [`TASK_KINDS`], the budget in states, and the task.
type SearchRequest = (usize, u64, ByteBuf);

impl TaskKind {
    const fn of<T>() -> Self
    where
        T: Task + Serialize + DeserializeOwned,
        T::Answer: Serialize + DeserializeOwned,
    {
        Self {
            encode: |job| {
                let (task, send) = job.downcast::<T>()?;
                let deliver = move |bytes: &[u8]| match postcard::from_bytes(bytes) {
                    Ok(answer) => send(answer),
                    Err(error) => super::log_error(&format!("an answer to {}: {error}", type_name::<T>())),
                };
                Some(EncodedJob { task: postcard::to_allocvec(task).ok()?, deliver: Box::new(deliver) })
            },
            run: |task, budget, sink| {
                let send = |answer| sink(&postcard::to_allocvec(&answer).unwrap_or_default());
                postcard::from_bytes::<T>(task).map(|task| task.run(budget, &send))
            },
        }
    }
}

/// One tab's jobs that have been sent to search workers.
#[derive(Default)]
pub struct Searches {
    pub queue: JobQueue,
    running: BTreeMap<u32, Search>,
    next_id: u32,
}

struct Search {
    monitor: Arc<SearchMonitor>,
    deliver: Box<AnswerSink<'static>>,
}

impl Searches {
    /// Returns the messages that stop the jobs that have been dropped, and start the new ones.
    pub fn take_messages(&mut self) -> Vec<ToTab> {
        let dropped = self.running.extract_if(.., |_, search| search.monitor.is_stopped());
        let mut messages: Vec<ToTab> = dropped.map(|(search, _)| ToTab::StopSearch { search }).collect();
        for job in self.queue.take() {
            match self.start(&job) {
                Some(message) => messages.push(message),
                None => super::log_error("a job's type is missing from TASK_KINDS"),
            }
        }
        messages
    }

    /// Gives `answer` to its job, unless that has been dropped.
    pub fn deliver(&self, search: u32, answer: &[u8]) {
        if let Some(search) = self.running.get(&search) {
            (search.deliver)(answer);
        }
    }

    fn start(&mut self, job: &QueuedJob) -> Option<ToTab> {
        let (kind, encoded) =
            TASK_KINDS.iter().enumerate().find_map(|(index, kind)| Some((index, (kind.encode)(job)?)))?;
        let request: SearchRequest = (kind, job.budget.max_states, ByteBuf::from(encoded.task));

        let search = self.next_id;
        self.next_id = self.next_id.wrapping_add(1);
        self.running
            .insert(search, Search { monitor: Arc::clone(&job.budget.monitor), deliver: encoded.deliver });
        Some(ToTab::StartSearch { search, task: ByteBuf::from(postcard::to_allocvec(&request).ok()?) })
    }
}

/// Runs the task of a `startSearch` message to its end, and calls `send` with each answer.
#[wasm_bindgen(js_name = runSearch)]
pub fn run_search(
    task: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(answer: Uint8Array) => void")] send: &Function,
) -> Result<(), JsError> {
    let (kind, max_states, task): SearchRequest = postcard::from_bytes(task)?;
    let kind = TASK_KINDS.get(kind).ok_or_else(|| JsError::new("there is no such kind of task"))?;
    let sink = |answer: &[u8]| _ = send.call1(&JsValue::NULL, &Uint8Array::from(answer));
    Ok((kind.run)(&task, &Budget::new(max_states), &sink)?)
}
