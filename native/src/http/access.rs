//! Which names the server answers to, and which web pages may call it. This is what stops DNS rebinding.

use std::io;
use std::net::SocketAddr;

use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::uri::{Authority, Uri};

pub struct Access {
    /// In lower case, with no port.
    hosts: Vec<String>,
    /// As browsers write them.
    origins: Vec<String>,
}

fn host_name(text: &str) -> Option<String> {
    let authority: Authority = text.parse().ok().filter(|_| !text.contains(['@', '*']))?;
    Some(authority.host().trim_end_matches('.').to_ascii_lowercase())
}

fn origin(text: &str) -> Option<String> {
    let uri: Uri = text.to_ascii_lowercase().parse().ok()?;
    let (scheme, host) = (uri.scheme_str()?, host_name(uri.authority()?.as_str())?);
    let port = uri.port_u16().filter(|port| ![("http", 80), ("https", 443)].contains(&(scheme, *port)));
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    (uri.path() == "/" && uri.query().is_none()).then(|| format!("{scheme}://{host}{port}"))
}

/// `None` if the header is missing, repeated or not text.
pub fn only(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).into_iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

impl Access {
    pub fn new(address: SocketAddr, hosts: &[String], origins: &[String]) -> io::Result<Self> {
        let each = |texts: &[String], read: fn(&str) -> Option<String>, wanted: &str| -> io::Result<Vec<_>> {
            texts
                .iter()
                .map(|text| read(text).ok_or_else(|| io::Error::other(format!("{text:?} is not {wanted}"))))
                .collect()
        };
        let mut hosts = each(hosts, host_name, "a host name, such as math.example.org")?;
        hosts.extend(["localhost", "127.0.0.1", "[::1]"].map(str::to_owned));
        hosts.extend(host_name(&address.to_string()).filter(|_| !address.ip().is_unspecified()));
        Ok(Access { hosts, origins: each(origins, origin, "an origin, such as https://app.example.org")? })
    }

    /// Gives the `Origin` if it is another site's, which then needs CORS headers.
    pub fn check(&self, headers: &HeaderMap) -> Result<Option<HeaderValue>, &'static str> {
        let host =
            only(headers, header::HOST).filter(|host| host_name(host).is_some_and(|name| self.hosts.contains(&name)));
        let host = host.ok_or("this server does not answer to that Host. Its operator can add one with --host")?;
        let Some(given) = headers.get(header::ORIGIN) else { return Ok(None) };
        let is_own = |page: &String| {
            ["http", "https"].iter().any(|scheme| origin(&format!("{scheme}://{host}")).as_ref() == Some(page))
        };
        match only(headers, header::ORIGIN).and_then(origin) {
            Some(page) if self.origins.contains(&page) => Ok(Some(given.clone())),
            Some(page) if is_own(&page) => Ok(None),
            _ => Err("pages of that Origin may not call this server. Its operator can add one with --origin"),
        }
    }
}
