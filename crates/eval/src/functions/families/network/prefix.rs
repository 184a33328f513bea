//! Address prefixes as the `cidr*` functions read, divide and write them.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use ipnet::IpNet;

#[derive(Clone, Copy)]
pub(crate) struct Prefix(IpNet);

/// Reads an address. Its numbers may have leading zeros, which do not make them octal.
pub(crate) fn parse_address(text: &str) -> Option<IpAddr> {
    text.parse().ok().or_else(|| {
        let parts = text.split_inclusive(['.', ':']).map(|part| {
            let zeros = part.as_bytes().windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_hexdigit());
            &part[zeros.count()..]
        });
        parts.collect::<String>().parse().ok()
    })
}

impl Prefix {
    /// Reads `address/length`, and clears any host bits.
    pub(crate) fn parse(text: &str) -> Option<Prefix> {
        let (address, length) = text.split_once('/').filter(|(_, length)| !length.starts_with('+'))?;
        Some(Prefix(IpNet::new(parse_address(address)?, length.parse().ok()?).ok()?.trunc()))
    }

    /// Whether the addresses are IPv4, even if written inside IPv6 as `::ffff:10.0.0.0`.
    pub(crate) fn is_ipv4(self) -> bool {
        self.0.addr().to_canonical().is_ipv4()
    }

    pub(crate) fn netmask(self) -> IpAddr {
        self.0.netmask()
    }

    /// How many bits the prefix can still be extended by.
    pub(crate) fn spare_bits(self) -> u8 {
        self.0.max_prefix_len() - self.0.prefix_len()
    }

    pub(crate) fn ends(self) -> [IpAddr; 2] {
        [self.0.network(), self.0.broadcast()]
    }

    pub(crate) fn contains(self, address: IpAddr) -> bool {
        self.canonical().contains(&address.to_canonical())
    }

    /// The address with the given number. Negative numbers count back from the end.
    pub(crate) fn host(self, number: IBig) -> Option<IpAddr> {
        let number = if number < IBig::ZERO { number + (IBig::ONE << usize::from(self.spare_bits())) } else { number };
        let number = UBig::try_from(number).ok().filter(|number| number.bit_len() <= self.spare_bits().into())?;
        // OpenTofu numbers the hosts of an IPv4 range inside IPv6 at the 32nd bit of all 128.
        let shift = if self.is_ipv4() { self.0.max_prefix_len() - 32 } else { 0 };
        Some(self.address(bits(self.0.addr()) | u128::try_from(number << usize::from(shift)).ok()?)?.to_canonical())
    }

    /// The subnet with the given number, among those that are `new_bits` longer.
    ///
    /// OpenTofu checks only the low 64 bits of the number, and puts a negative one in two's complement
    /// over the whole address. Such results are useless, but they are not errors.
    pub(crate) fn subnet(self, new_bits: i64, number: &IBig) -> Option<Prefix> {
        let low_bits = u64::try_from(number.unsigned_abs() & UBig::from(u64::MAX)).ok()?;
        if (0..64).contains(&new_bits) && low_bits >> new_bits != 0 {
            return None;
        }
        let length = u8::try_from(new_bits.checked_add(self.0.prefix_len().into())?).ok()?;
        let host_bits = self.0.max_prefix_len().checked_sub(length)?;
        let combined = (number << usize::from(host_bits)) | IBig::from(bits(self.0.addr()));
        IpNet::new(self.address(combined.unsigned_abs().try_into().ok()?)?, length).ok().map(Prefix)
    }

    /// The first free subnet that is `new_bits` longer and lies after `previous`.
    pub(crate) fn next_subnet(self, previous: Option<Prefix>, new_bits: u8) -> Option<Prefix> {
        // OpenTofu starts from the address before the first, so it cannot divide a prefix that begins at zero.
        let last_used = match previous {
            Some(previous) => bits(previous.0.broadcast()),
            None => bits(self.0.network()).checked_sub(1)?,
        };
        let host_mask = (1 << self.spare_bits().checked_sub(new_bits)?) - 1;
        let start = self.address((last_used | host_mask).checked_add(1)?)?;
        let next = IpNet::new(start, self.0.prefix_len() + new_bits).ok()?;
        self.0.contains(&next).then_some(Prefix(next))
    }

    /// An address of the same width.
    fn address(self, bits: u128) -> Option<IpAddr> {
        Some(match self.0 {
            IpNet::V4(_) => Ipv4Addr::from_bits(bits.try_into().ok()?).into(),
            IpNet::V6(_) => Ipv6Addr::from_bits(bits).into(),
        })
    }

    fn canonical(self) -> IpNet {
        match (self.0, self.0.addr().to_canonical()) {
            (IpNet::V6(net), address @ IpAddr::V4(_)) => {
                IpNet::new(address, net.prefix_len().saturating_sub(96)).unwrap_or(self.0)
            }
            _ => self.0,
        }
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.canonical().fmt(f)
    }
}

fn bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_bits().into(),
        IpAddr::V6(address) => address.to_bits(),
    }
}
