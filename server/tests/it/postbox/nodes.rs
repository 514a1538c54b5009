//! The `mail.*` nodes.

use super::*;
use crate::harness::column;
use crate::workflows::outcome;

fn reply() -> Value {
    node("answer", "mail.reply", json!({ "text": "Thanks, {{ input.fromName }}.", "all": true }))
}

#[tokio::test]
#[ignore = "needs Dovecot and Mailpit"]
async fn a_reply_threads_and_a_message_is_filed() {
    let office = Office::open(&[]).await;
    office.connect("INBOX").await;
    let file = node("file", "mail.move", json!({ "folder": "Reçus & \"co\"" }));
    let tag = node("tag", "mail.label", json!({ "label": "\\Deleted (to do)" }));
    let workflow = publish(
        &office,
        "File",
        graph(json!([on_mail(json!({})), reply(), file, tag]), "in>answer>file>tag"),
    )
    .await;

    let original = "From: =?utf-8?q?Zo=C3=A9?= <zoe@acme.example>\r\nReply-To: Desk@acme.example\r\n\
        To: Office@shop.example, al@acme.example\r\nSubject: =?utf-8?q?Caf=C3=A9=0D=0ABcc:_spy@else.example?=\r\n\
        Message-ID: <3@acme.example>\r\nReferences: <1@acme.example> <2@acme.example>\r\n\r\nHello.\r\n";
    let report = office.handle(&workflow, original.to_owned()).await;
    assert_eq!(report["output"], json!({ "label": "_Deleted__to_do_" }), "{report}");
    let [sent] = &office.mailpit.received().await[..] else { panic!("one message is sent") };
    assert_eq!([&sent["Subject"], &sent["From"]["Address"]], ["Re: Café Bcc: spy@else.example", ADDRESS]);
    assert_eq!(sent["Text"].as_str().unwrap().trim(), "Thanks, Zoé.");
    let recipients = ["To", "Cc", "Bcc"].map(|field| column(&sent[field], "Address"));
    assert_eq!(json!(recipients), json!([["Desk@acme.example"], ["al@acme.example"], []]));
    for header in [
        "In-Reply-To: <3@acme.example>",
        "References: <1@acme.example> <2@acme.example> <3@acme.example>",
        "Auto-Submitted: auto-replied",
    ] {
        assert!(sent["raw"].as_str().unwrap().contains(&format!("{header}\r\n")), "{header}: {sent}");
    }
    let filed = office
        .dovecot
        .ask(&["STATUS INBOX (MESSAGES)", r#"SELECT "Re&AOc-us &- \"co\"""#, "FETCH 1 (FLAGS)"])
        .await;
    let flags = filed.split_once("* 1 FETCH").unwrap().1;
    assert!(
        filed.contains("(MESSAGES 0)") && flags.contains("_Deleted__to_do_") && !flags.contains("\\Seen"),
        "{filed}"
    );
}

#[tokio::test]
#[ignore = "needs Dovecot and Mailpit"]
async fn mail_does_not_go_round() {
    let office = Office::open(&[]).await;
    office.connect("INBOX").await;
    let send = |id, to| node(id, "mail.send", json!({ "to": to, "subject": "Note", "text": "A note." }));
    let reasons = respond("{{ [steps.answer, steps.back, steps.on] | map(attribute='sent') | list }}");
    let steps = json!([
        on_mail(json!({})),
        reply(),
        send("back", "{{ input.fromEmail }}"),
        send("on", "boss@shop.example"),
        reasons
    ]);
    let workflow = publish(&office, "Busy", graph(steps, "in>answer>back>on>out")).await;

    for (from, headers) in [
        ("al@acme.example", "Auto-Submitted: auto-replied\r\n"),
        ("MAILER-DAEMON@acme.example", ""),
        ("robot@acme.example", "Return-Path: <>\r\n"),
        (ADDRESS, ""),
    ] {
        let report = office.handle(&workflow, message_with(from, "Hello", headers, "Hello.")).await;
        assert_eq!(report["output"], json!([false, false, true]), "{report}");
    }
    let notes = office.mailpit.received().await;
    let note = notes[0]["raw"].as_str().unwrap();
    for echo in [note.to_owned(), message_with("mailer-daemon@shop.example", "Returned", "", note)] {
        assert_eq!(office.handle(&workflow, echo).await["output"], json!([false, false, false]));
    }
    assert_eq!((notes.len(), office.mailpit.received().await.len()), (4, 4));

    // A program that does not mark its answers.
    for (rounds, is_answered) in [(4, true), (5, false)] {
        let ids = String::from_iter((0..rounds).map(|round| format!(" <{round}.toolspec@shop.example>")));
        let answer = message_with("desk@acme.example", "Ticket", &format!("References:{ids}\r\n"), "Noted.");
        assert_eq!(office.handle(&workflow, answer).await["output"][0], is_answered);
    }
}

#[tokio::test]
#[ignore = "needs Dovecot and Mailpit"]
async fn a_program_that_neither_marks_nor_threads_its_answers_is_answered_fifty_times_a_day() {
    let office = Office::open(&[]).await;
    office.connect("INBOX").await;
    let ticket = |headers| message_with("desk@acme.example", "Ticket", headers, "Noted.");
    let earlier = echo(&office, "Earlier", json!({})).await;
    office.dovecot.deliver("INBOX", &Vec::from_iter((0..49).map(|_| ticket("")))).await;
    runs_reach(&office, &earlier, 49).await;

    let workflow = publish(&office, "Thanks", graph(json!([on_mail(json!({})), reply()]), "in>answer")).await;
    for (message, reason) in [
        (ticket(""), None),
        (ticket(""), Some("too_many_replies")),
        (ticket("Reply-To: desk+7@acme.example\r\n"), Some("too_many_replies")),
        (ticket("Reply-To: visitor@else.example\r\n"), None),
        (message("Another sender"), None),
    ] {
        let output = office.handle(&workflow, message).await["output"].take();
        assert_eq!(json!([output["sent"], output["reason"]]), json!([reason.is_none(), reason]));
    }
    assert_eq!(office.mailpit.received().await.len(), 3);
}

#[tokio::test]
#[ignore = "needs Dovecot and Mailpit"]
async fn a_live_mailbox_is_listed_as_a_connection_without_its_password() {
    let office = Office::open(&[]).await;
    let mailbox = office.connect("INBOX").await;
    let listed = office.call("mail", "connections_list", json!({})).await;
    for need in &listed["connections"].as_array().unwrap()[..2] {
        assert_eq!(need["configured"], true, "{need}");
        assert_eq!(need["credentials"], json!([{ "id": mailbox, "name": ADDRESS }]));
    }
    assert!(!listed.to_string().contains(PASSWORD));
    let other = office.server.client(&["--member", "other@shop.example", "--role", "admin"]).await;
    assert!(!other.call("mail", "connections_list", json!({})).await.to_string().contains(&mailbox));
}

#[tokio::test]
#[ignore = "needs Dovecot and Mailpit"]
async fn a_value_adds_no_header_or_recipient_and_a_simulation_sends_nothing() {
    let office = Office::open(&[]).await;
    let send = node(
        "send",
        "mail.send",
        json!({ "to": "{{ input.to }}", "subject": "{{ input.subject }}", "text": ".\r\nQUIT" }),
    );
    let workflow = publish(&office, "Send", graph(json!([send]), "in>send")).await;
    let run = async |to: Value| {
        outcome(&office, &workflow, json!({ "to": to, "subject": "Hi\r\nBcc: spy@else.example" })).await
    };
    assert_eq!(run(json!("al@acme.example")).await["error"]["code"], "mailbox_cannot_send");
    office.connect("INBOX").await;

    for to in [
        json!("al@acme.example, spy@else.example"),
        json!("al@acme.example\r\nBcc: spy@else.example"),
        json!([]),
        json!(7),
    ] {
        assert_eq!(run(to).await["error"]["code"], "param_invalid");
    }
    assert_eq!(run(json!(["al@acme.example", "al@refused.invalid"])).await["error"]["code"], "mail_refused");
    let input = json!({ "input": { "to": "al@acme.example", "subject": "Hi" } });
    let simulated = office.post(&format!("/workflows/{workflow}/simulate"), input).await.ok();
    assert_eq!(end(&office, simulated["runId"].as_str().unwrap()).await["status"], "succeeded");
    assert_eq!(office.mailpit.received().await.len(), 0);

    assert_eq!(run(json!("Al <al@acme.example>")).await["output"]["to"], json!(["al@acme.example"]));
    let sent = office.mailpit.received().await.remove(0);
    assert_eq!(json!([sent["Subject"], sent["Bcc"]]), json!(["Hi  Bcc: spy@else.example", []]));
    assert_eq!(sent["Text"].as_str().unwrap().trim(), ".\r\nQUIT");
}

/// A PDF of one page, which may draw the form `/Me`. That draws itself.
fn pdf(content: &str) -> String {
    let stream =
        |more, content: &str| format!("<< {more} /Length {} >>\nstream\n{content}\nendstream", content.len());
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_owned(),
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R\r\n\
         /Resources << /Font << /F 5 0 R >> /XObject << /Me 6 0 R >> >> >>"
            .to_owned(),
        stream("", content),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
        stream("/Type /XObject /Subtype /Form /BBox [0 0 1 1]", "/Me Do"),
    ];
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "xref\n0 7\n0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size 7 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len())
}

fn with_file(subject: &str, name: &str, kind: &str, content: &[u8]) -> String {
    let encoded =
        content.chunks(24).map(|line| String::from_iter(line.iter().map(|byte| format!("={byte:02X}"))));
    let body = format!(
        "--b\r\n\r\nPlease find it attached.\r\n--b\r\nContent-Type: {kind}\r\nContent-Disposition: attachment; filename={name}\r\n\
         Content-Transfer-Encoding: quoted-printable\r\n\r\n{}\r\n--b--",
        Vec::from_iter(encoded).join("=\r\n")
    );
    message_with("billing@acme.example", subject, "Content-Type: multipart/mixed; boundary=b\r\n", &body)
}

#[tokio::test]
#[ignore = "needs Dovecot and Mailpit"]
async fn an_invoice_ends_as_a_row_and_a_call_and_a_bad_file_fails_only_its_step() {
    let office = Office::open(&[]).await;
    office.connect("INBOX").await;
    let columns = json!([{ "key": "invoice", "label": "Invoice", "type": "text", "isKey": true }, { "key": "amount", "label": "Amount", "type": "decimal" }]);
    let table = office.call("mail", "tables_create", json!({ "name": "Invoices", "columns": columns })).await;
    let operation = json!({ "operationId": "book", "parameters": [{ "name": "amount", "in": "path", "required": true, "schema": { "type": "string" } }] });
    let document = json!({ "openapi": "3.1.0", "info": { "title": "Books", "version": "1" }, "paths": { "/book/{amount}": { "post": operation } } });
    let app = json!({ "id": "books", "baseUrl": format!("http://{}", office.app.address), "document": document.to_string() });
    office.post("/apps/import", app).await.ok();

    let amount = "{{ steps.read.text | split('Total: ') | last | trim }}";
    let steps = json!([
        on_mail(json!({ "domains": ["acme.example"], "hasAttachment": true })),
        node("read", "mail.attachment_text", json!({})),
        node(
            "row",
            "table.insert",
            json!({ "table": "invoices", "row": { "invoice": "{{ input.subject }}", "amount": amount } })
        ),
        node("book", "books#book", json!({ "amount": amount })),
    ]);
    let workflow = publish(&office, "Invoices", graph(steps, "in>read>row>book")).await;

    let invoice = pdf("BT /F 12 Tf 72 720 Td (Invoice 7) Tj 0 -20 Td (Total: 1234.56) Tj ET");
    for broken in [&invoice[..200], &pdf("/Me Do"), &pdf("BT /Absent 12 Tf (x) Tj ET")] {
        let report = office
            .handle(&workflow, with_file("Broken", "a.pdf", "application/pdf", broken.as_bytes()))
            .await;
        assert_eq!([&report["failedStepId"], &report["error"]["code"]], ["read", "attachment_unreadable"]);
    }
    let picture = office.handle(&workflow, with_file("Picture", "a.png", "image/png", b"\x89PNG\0")).await;
    assert_eq!(picture["error"]["code"], "no_attachment");
    for message in [
        with_file("Invoice 7", "7.PDF", "application/octet-stream", invoice.as_bytes()),
        with_file("Invoice 8", "8.txt", "text/plain; charset=iso-8859-1", b"Caf\xe9\r\nTotal: 8.25\r\n"),
    ] {
        let report = office.handle(&workflow, message).await;
        assert_eq!(report["status"], "succeeded", "{report}");
    }
    let rows = office.get(&format!("/tables/{}/rows", table["id"].as_str().unwrap())).await.ok();
    let expected =
        json!([{ "invoice": "Invoice 7", "amount": 1234.56 }, { "invoice": "Invoice 8", "amount": 8.25 }]);
    assert_eq!(column(&rows["rows"], "cells"), expected, "{rows}");
    assert_eq!(*office.app.seen.borrow(), ["/book/1234.56", "/book/8.25"]);
    assert!(!office.get("/invocations").await.ok().to_string().contains("1234.56"));

    let refused =
        office.handle(&workflow, with_file("Invoice 9", "9.txt", "text/plain", b"Total: 404")).await;
    let recorded = &office.get("/invocations").await.ok()["invocations"][0]["error"];
    assert_eq!((&refused["failedStepId"], &recorded["code"]), (&json!("book"), &refused["error"]["code"]));
    assert!(recorded["message"].as_str().unwrap().starts_with("The message is not kept"), "{recorded}");
}
