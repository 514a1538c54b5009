//! Verdicts on addresses. Nothing here opens a connection.

use toolspec_server_egress::{AllowedHost, Guard, is_public};

#[test]
fn addresses_outside_the_public_internet_are_not_public() {
    let addresses = "0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 169.254.0.1 \
        172.16.0.1 172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1 224.0.0.1 240.0.0.1 255.255.255.255 \
        :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1::1 \
        2001::1 2001:db8::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
    for address in addresses.split_whitespace() {
        assert!(!is_public(address.parse().unwrap()), "{address}");
    }
}

#[test]
fn the_neighbours_of_reserved_ranges_are_public() {
    let addresses = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 128.0.0.0 169.255.0.0 172.15.255.255 \
        172.32.0.0 192.169.0.0 223.255.255.255 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2001:200::1 2a00::1";
    for address in addresses.split_whitespace() {
        assert!(is_public(address.parse().unwrap()), "{address}");
    }
}

#[test]
fn an_entry_allows_its_own_host_and_port_only() {
    let guard =
        Guard::new(["Git.Internal:3000", "10.0.0.5:443", "[::1]:80"].map(|entry| entry.parse().unwrap()));
    for (host, address, permitted) in [
        ("git.internal", "10.1.1.1:3000", true),
        ("GIT.internal.", "10.1.1.1:3000", true),
        ("git.internal", "10.1.1.1:3001", false),
        ("x.git.internal", "10.1.1.1:3000", false),
        ("any.example", "10.0.0.5:443", true),
        ("any.example", "[::ffff:10.0.0.5]:443", true),
        ("any.example", "10.0.0.5:80", false),
        ("any.example", "10.0.0.6:443", false),
        ("localhost", "[::1]:80", true),
        ("localhost", "127.0.0.1:80", false),
        ("any.example", "11.0.0.1:22", true),
    ] {
        assert_eq!(guard.permits(host, address.parse().unwrap()), permitted, "{host} at {address}");
    }
}

#[test]
fn a_malformed_entry_is_refused_with_an_example() {
    for entry in ["", "localhost", ":80", "a:0", "a:70000", "http://a:80", "::1:80", "*:80", "10.0.0.0/8:80"]
    {
        let error = entry.parse::<AllowedHost>().unwrap_err();
        assert!(error.to_string().contains("localhost:3000"), "{entry}");
    }
}
