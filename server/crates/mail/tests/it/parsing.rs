//! What is read from a raw message.

use toolspec_server_mail::{Parsed, Signal, spellings};

fn parse(raw: impl AsRef<[u8]>) -> Parsed {
    Parsed::new(raw.as_ref()).unwrap()
}

#[test]
fn a_message_that_holds_one_inside_another_keeps_its_own_headers() {
    let inner = "Subject: Inner\n\nText.";
    let middle = format!("Subject: Middle\nContent-Type: message/rfc822\n\n{inner}");
    let parts = format!("--m\nContent-Type: message/rfc822\n\n{middle}\n--m--\n");
    let parsed = parse(format!("Subject: Outer\nContent-Type: multipart/mixed; boundary=m\n\n{parts}"));
    assert_eq!(parsed.subject, "Outer");
}

#[test]
fn signals_come_from_headers() {
    use Signal::*;
    for (headers, expected) in [
        ("Auto-Submitted: no", &[][..]),
        ("List-Unsubscribe: <mailto:x@example.org>\nList-Id: <news.example.org>", &[Newsletter]),
        ("list-post: <mailto:x@example.org>\nList-Unsubscribe: <mailto:y@example.org>", &[MailingList]),
        ("AUTO-SUBMITTED: Auto-Replied (vacation)", &[AutoReply]),
        ("X-Autoreply: yes", &[AutoReply]),
        ("Precedence: Bulk", &[Bulk]),
        ("Auto-Submitted: auto-generated", &[Bulk]),
        ("From: Do-Not-Reply@example.org", &[NoReply]),
        ("From: MAILER-DAEMON@example.org", &[Bounce]),
        ("Content-Type: multipart/report; report-type=delivery-status; boundary=b", &[Bounce]),
        ("Content-Type: text/calendar; method=REQUEST", &[Calendar]),
        (
            "Authentication-Results: mx; spf=pass (a;b);\n dmarc=pass (p=none) header.from=example.org",
            &[Authenticated],
        ),
        ("Authentication-Results: mx; dmarc=fail\nAuthentication-Results: mx; dmarc=pass", &[]),
        ("Authentication-Results: mx; spf=none (from; dmarc=pass ) smtp.mailfrom=\"; dmarc=pass \"@x", &[]),
    ] {
        let signals: Vec<_> = parse(format!("Subject: s\n{headers}\n\ntext")).signals.iter().collect();
        assert_eq!(signals, expected, "{headers}");
    }
}

#[test]
fn a_preview_is_the_start_of_the_decoded_text_on_one_line() {
    // Each four letters of base64 are `abc`.
    let long = format!("{}\n", "YWJj".repeat(19)).repeat(100);
    for (part, expected) in [
        (
            "Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nD=E9j=\n=E0\n\n vu=00!",
            "Déjà vu !",
        ),
        (
            "Content-Type: text/html\n\n<html><head><style>p {}</style></head><body><p>Tom &amp; Jerry</p></body>",
            "Tom & Jerry",
        ),
        ("Content-Type: text/html\nContent-Transfer-Encoding: BASE64\n\nPHA+aGk8L3A+", "hi"),
        (&format!("Content-Transfer-Encoding: base64\n\n{long}"), &"abc".repeat(67)[..200]),
        (
            &format!("Content-Transfer-Encoding: quoted-printable\n\n{}", "=C3=A9".repeat(2000)),
            &"é".repeat(200),
        ),
        (&format!("\n{}", "語".repeat(3000)), &"語".repeat(200)),
    ] {
        assert_eq!(parse(format!("Subject: s\n{part}")).snippet, expected);
        let multipart =
            format!("Subject: s\nContent-Type: multipart/mixed; boundary=b\n\n--b\n{part}\n--b--\n");
        assert_eq!(parse(multipart.replace('\n', "\r\n")).snippet, expected);
    }
}

#[test]
fn an_image_that_the_body_embeds_is_no_attachment() {
    let parsed = parse(
        "Subject: s\nContent-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: multipart/related; boundary=b\n\n\
         --b\nContent-Type: text/html\n\n<img src=cid:1>\n--b\nContent-Type: image/png; name=logo.png\nContent-ID: <1>\n\nx\n--b--\n\
         --a\nContent-Type: Application/PDF\nContent-Disposition: inline; filename*=utf-8''re%C3%A7u.pdf\n\nx\n--a--\n",
    );
    let files: Vec<_> = parsed.attachments.iter().map(|file| (&*file.name, &*file.content_type)).collect();
    assert_eq!(files, [("reçu.pdf", "application/pdf")]);
}

#[test]
fn unencoded_headers_are_read_in_the_bodys_character_set() {
    assert_eq!(parse(b"Subject: D\xe9j\xe0 pay\xe9\n\n.").subject, "Déjà payé");
    assert_eq!(
        parse(b"Subject: \x90\xbf\x8b\x81\nContent-Type: text/plain; charset=Shift_JIS\n\n.").subject,
        "請求"
    );
}

#[test]
fn messages_enclosed_thousands_deep_do_not_overflow_the_stack() {
    let raw = "Subject: s\nContent-Type: message/rfc822\n\n".repeat(30_000) + "Subject: last\n\n.";
    assert_eq!(parse(raw).attachments.len(), 1);
}

#[test]
fn an_address_is_matched_in_lower_case_and_its_first_spelling_is_known() {
    let raw = "From: Al <Al@acme.example>\nReply-To: DeSk@acme.example\nCc: AL@acme.example\n\ntext";
    let (parsed, written) = (parse(raw), spellings(raw.as_bytes()));
    assert_eq!(parsed.from_email, "al@acme.example");
    assert_eq!(written[&parsed.from_email], "Al@acme.example");
    assert_eq!(written[&parsed.reply_to[0]], "DeSk@acme.example");
}
