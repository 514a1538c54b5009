//! Which addresses the server may connect to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use ipnet::{Ipv4Net, Ipv6Net};
use tokio::net::TcpStream;
use url::Host;

use crate::Error;

const fn v4(a: u8, b: u8, c: u8, prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, 0), prefix)
}

const fn v6(a: u16, b: u16, prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), prefix)
}

const RESERVED_V4: [Ipv4Net; 15] = [
    v4(0, 0, 0, 8),       // this network
    v4(10, 0, 0, 8),      // private
    v4(100, 64, 0, 10),   // carrier-grade NAT
    v4(127, 0, 0, 8),     // loopback
    v4(169, 254, 0, 16),  // link-local
    v4(172, 16, 0, 12),   // private
    v4(192, 0, 0, 24),    // protocol assignments
    v4(192, 0, 2, 24),    // documentation
    v4(192, 88, 99, 24),  // 6to4 relays
    v4(192, 168, 0, 16),  // private
    v4(198, 18, 0, 15),   // benchmarking
    v4(198, 51, 100, 24), // documentation
    v4(203, 0, 113, 24),  // documentation
    v4(224, 0, 0, 3),     // multicast, reserved and broadcast
    // Azure's host agent, which has a public number but is reachable only from inside a machine.
    Ipv4Net::new_assert(Ipv4Addr::new(168, 63, 129, 16), 32),
];
const GLOBAL_V6: Ipv6Net = v6(0x2000, 0, 3);
const RESERVED_V6: [Ipv6Net; 4] = [
    v6(0x2001, 0, 23),     // protocol assignments, Teredo among them
    v6(0x2001, 0xdb8, 32), // documentation
    v6(0x2002, 0, 16),     // 6to4
    v6(0x3fff, 0, 20),     // documentation
];
const NAT64: Ipv6Net = v6(0x64, 0xff9b, 96);

/// Whether an address belongs to the public internet. An IPv4 address wrapped in IPv6 is judged
/// as the address that it wraps.
pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(ip) => !RESERVED_V4.iter().any(|net| net.contains(&ip)),
        IpAddr::V6(ip) if NAT64.contains(&ip) => is_public(Ipv4Addr::from_bits(ip.to_bits() as u32).into()),
        IpAddr::V6(ip) => GLOBAL_V6.contains(&ip) && !RESERVED_V6.iter().any(|net| net.contains(&ip)),
    }
}

/// One `--allow-egress HOST:PORT` entry. A name allows whatever it resolves to; an address allows
/// any name that resolves to it. Either holds for that port alone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AllowedHost {
    host: Host,
    port: u16,
}

/// Text that isn't an [`AllowedHost`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not HOST:PORT; write it like localhost:3000, 10.0.0.5:443 or [::1]:8080")]
pub struct BadAllowedHost(String);

impl FromStr for AllowedHost {
    type Err = BadAllowedHost;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (host, port) = text.trim().rsplit_once(':').filter(|(host, _)| !host.contains('*'))?;
            let port = port.parse().ok().filter(|port| *port != 0)?;
            Some(Self { host: Host::parse(host.trim_end_matches('.')).ok()?, port })
        };
        parse().ok_or_else(|| BadAllowedHost(text.to_owned()))
    }
}

/// Permits public addresses, and the others that an operator has named. Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Guard {
    allowed: Arc<[AllowedHost]>,
}

impl Guard {
    /// A guard with these exceptions.
    pub fn new(allowed: impl IntoIterator<Item = AllowedHost>) -> Self {
        Self { allowed: allowed.into_iter().collect() }
    }

    /// Whether `host`, having resolved to `address`, may be connected to. It touches no network.
    pub fn permits(&self, host: &str, address: SocketAddr) -> bool {
        let ip = address.ip().to_canonical();
        is_public(ip)
            || self.allowed.iter().filter(|entry| entry.port == address.port()).any(|entry| {
                match &entry.host {
                    Host::Domain(name) => name.eq_ignore_ascii_case(host.trim_end_matches('.')),
                    Host::Ipv4(allowed) => ip == *allowed,
                    Host::Ipv6(allowed) => ip == allowed.to_canonical(),
                }
            })
    }

    /// The permitted addresses of a name or an IP literal. Connect to these and never to the name,
    /// whose next answer may differ.
    pub async fn resolve(&self, host: &str, port: u16) -> Result<Vec<SocketAddr>, Error> {
        let target = || format!("{host}:{port}");
        let found = tokio::net::lookup_host((host.trim_matches(['[', ']']), port))
            .await
            .map_err(|cause| Error::Unreachable { target: target(), cause: cause.to_string() })?;
        let permitted: Vec<_> = found.filter(|address| self.permits(host, *address)).collect();
        if permitted.is_empty() { Err(Error::Refused { target: target() }) } else { Ok(permitted) }
    }

    /// Opens a TCP connection for a protocol other than HTTP. The caller sets the time limit.
    pub async fn connect(&self, host: &str, port: u16) -> Result<TcpStream, Error> {
        let addresses = self.resolve(host, port).await?;
        TcpStream::connect(addresses.as_slice()).await.map_err(|cause| Error::Unreachable {
            target: format!("{host}:{port}"),
            cause: cause.to_string(),
        })
    }

    pub(crate) fn allowed_ports(&self) -> impl Iterator<Item = u16> {
        self.allowed.iter().map(|entry| entry.port)
    }
}
