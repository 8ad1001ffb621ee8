//! The way that packets travel. UDP is the only one so far.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket},
};

use crate::NetError;

/// Carries packets, which may be lost, repeated or overtaken. Neither call may block.
pub trait Socket: Send + Sync {
    /// Sends one packet.
    fn send(&mut self, packet: &[u8], to: SocketAddr);

    /// Puts the next packet that has come in `buffer`, and returns its length and its sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

/// A UDP socket.
pub struct Udp {
    socket: UdpSocket,
    address: SocketAddr,
}

impl Udp {
    /// Listens on `PORT` of every IPv4 address of this machine, or on one `ADDRESS:PORT`.
    pub fn listening(place: &str) -> Result<Self, NetError> {
        let place = place.trim();
        let anywhere = place.parse().map(|port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)));
        let address = anywhere.or(place.parse());
        Self::bind(address.map_err(|_| NetError::NotAPort(place.to_owned()))?)
    }

    /// A socket for joining the game at `ADDRESS:PORT`, with that address. It may be a machine's name.
    pub fn towards(host: &str) -> Result<(Self, SocketAddr), NetError> {
        let host = host.trim();
        let found = host.to_socket_addrs().map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => NetError::NotAnAddress(host.to_owned()),
            _ => NetError::UnknownHost(host.to_owned()),
        })?;
        // A host listens on IPv4 unless it was told otherwise.
        let address = found.min_by_key(SocketAddr::is_ipv6).filter(|it| it.port() != 0);
        let address = address.ok_or_else(|| NetError::NotAnAddress(host.to_owned()))?;
        let own: IpAddr = match address.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok((Self::bind(SocketAddr::new(own, 0))?, address))
    }

    fn bind(address: SocketAddr) -> Result<Self, NetError> {
        let open = || {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            Ok(Self { address: socket.local_addr()?, socket })
        };
        open().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => NetError::PortInUse(address.port()),
            _ => NetError::CannotListen { address, cause: error.to_string() },
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Socket for Udp {
    fn send(&mut self, packet: &[u8], to: SocketAddr) {
        // One that cannot be sent is one more that is lost.
        _ = self.socket.send_to(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.socket.recv_from(buffer).ok()
    }
}

/// What a guest may type to reach a socket that listens at `address`. Loopback comes last.
pub fn own_addresses(address: SocketAddr) -> Vec<SocketAddr> {
    if !address.ip().is_unspecified() {
        return vec![address];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut ips: Vec<_> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    ips.retain(|ip| ip.is_ipv4() == address.is_ipv4());
    ips.sort_by_key(IpAddr::is_loopback);
    ips.into_iter().map(|ip| SocketAddr::new(ip, address.port())).collect()
}
