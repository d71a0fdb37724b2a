//! Completions.

use lsp_types::{
    Command, CompletionItem, CompletionItemKind, CompletionItemTag, CompletionList, CompletionParams,
    CompletionResponse, InsertTextFormat, Range, TextEdit,
};

use crate::core::assist::completion::completions;
use crate::core::assist::completion::offer::{Offer, OfferKind};
use crate::core::assist::template::{Layout, Piece, Template};
use crate::core::text::phrase::printable;
use crate::lsp::client::Client;
use crate::lsp::workspace::Workspace;

pub(in crate::lsp) fn completion(workspace: &mut Workspace, params: CompletionParams) -> Option<CompletionResponse> {
    let at = params.text_document_position_params;
    let file = workspace.file(&at.text_document.uri)?;
    // Only a snippet's lines are indented to fit the text around them.
    let layout = if file.view.client.takes_snippets { Layout::Spread } else { Layout::OneLine };
    let found = completions(file.snapshot(), &file.path, file.offset(at.position), layout)?;
    let range = file.range(found.replaces);
    let comma = found.missing_comma.map(|comma| TextEdit { range: file.range(comma.span), new_text: comma.text });
    let mut items = Vec::new();
    for (rank, offer) in found.offers.into_iter().enumerate() {
        let additional_text_edits = comma.clone().map(|comma| vec![comma]);
        items.push(CompletionItem { additional_text_edits, ..item(file.view.client, offer, rank, range) });
    }
    Some(CompletionList { is_incomplete: found.are_partial, items, ..CompletionList::default() }.into())
}

fn item(client: &Client, offer: Offer, rank: usize, range: Range) -> CompletionItem {
    let is_snippet = client.takes_snippets && offer.template.pieces.len() > 1;
    let new_text = if is_snippet { snippet(&offer.template) } else { offer.template.to_plain() };
    let command = match &client.suggest_command {
        Some(command) if is_snippet && offer.leads_to_offers => {
            Some(Command { title: "Suggest".to_owned(), command: command.clone(), ..Command::default() })
        }
        _ => None,
    };
    CompletionItem {
        label: printable(&offer.label).into_owned(),
        kind: Some(icon_for(offer.kind)),
        tags: if offer.is_deprecated { Some(vec![CompletionItemTag::Deprecated]) } else { None },
        detail: offer.detail.map(|detail| printable(&detail).into_owned()),
        documentation: offer.help.map(Into::into),
        // Editors sort by this as text.
        sort_text: Some(format!("{rank:04}")),
        insert_text_format: Some(if is_snippet { InsertTextFormat::Snippet } else { InsertTextFormat::PlainText }),
        text_edit: Some(TextEdit { range, new_text }.into()),
        command,
        ..CompletionItem::default()
    }
}

fn icon_for(kind: OfferKind) -> CompletionItemKind {
    match kind {
        OfferKind::Definition | OfferKind::Row => CompletionItemKind::Struct,
        OfferKind::Field => CompletionItemKind::Field,
        OfferKind::Variant => CompletionItemKind::EnumMember,
        OfferKind::Number => CompletionItemKind::Value,
        OfferKind::Key => CompletionItemKind::Reference,
        OfferKind::Image => CompletionItemKind::File,
        OfferKind::Rule => CompletionItemKind::Constant,
    }
}

fn snippet(template: &Template) -> String {
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    let mut snippet = String::new();
    let mut blank_count = 0;
    for piece in &template.pieces {
        match piece {
            Piece::Text(text) => snippet += &escaped(text),
            Piece::Blank(start) => {
                blank_count += 1;
                snippet += &match start.as_str() {
                    "" => format!("${{{blank_count}}}"),
                    _ => format!("${{{blank_count}:{}}}", escaped(start)),
                };
            }
        }
    }
    snippet
}
