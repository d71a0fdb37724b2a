//! The language server: a view over the core for text editors, by the Language Server Protocol.
//!
//! One thread reads messages, and each catalog folder has one that watches it and one for its slow checks. All send
//! [`Event`]s down one channel to the main thread, which alone holds any state and alone writes.

mod buffer;
mod client;
mod diagnostics;
mod dispatch;
mod error;
mod event;
mod files;
mod folder;
mod markup;
mod outbox;
mod requests;
mod server;
mod slow_checks;
#[cfg(test)]
mod tests;
mod uri;
mod view;
mod wire;
mod workspace;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use self::event::Event;
use self::server::Server;

/// Serves one editor on standard input and output, until it says to exit or goes away.
pub(crate) fn serve() -> ExitCode {
    let (sender, events) = mpsc::channel();
    let for_reader = sender.clone();
    let reader = thread::Builder::new().name("input".to_owned()).spawn(move || read_input(&for_reader));
    let server = Server::new(sender);
    match reader.and_then(|_| run(server, &events, &mut BufWriter::new(io::stdout().lock()))) {
        Ok(status) => status,
        Err(error) => {
            // Editors keep the standard error in their log.
            let _ = writeln!(io::stderr(), "error: the language server cannot go on: {error}");
            ExitCode::FAILURE
        }
    }
}

fn read_input(sender: &Sender<Event>) {
    let mut input = io::stdin().lock();
    while let Some(message) = wire::read(&mut input) {
        event::send(sender, Event::Message(message));
    }
    event::send(sender, Event::InputEnded);
}

fn run(mut server: Server, events: &Receiver<Event>, output: &mut impl Write) -> io::Result<ExitCode> {
    while let Ok(first) = events.recv() {
        // Keystrokes that have piled up are checked as one.
        for event in [first].into_iter().chain(events.try_iter()) {
            server.handle(event);
            server.outbox.write_to(output)?;
            if let Some(status) = server.exit_status() {
                return Ok(status);
            }
        }
        server.publish();
        server.outbox.write_to(output)?;
    }
    Ok(ExitCode::FAILURE)
}
