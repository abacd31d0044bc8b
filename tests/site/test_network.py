"""The laptop's own addresses. Its adapters are mocked, and nothing listens on them."""

import os
from ipaddress import ip_address

import ifaddr
import pytest

from fatigue_site.management.commands.serve import Command
from fatigue_site.network import AllowedHosts, Listener, local_addresses
from tests.characters.test_joining import qr_codes

WIFI, WIRED, VPN = "10.0.0.4", "192.168.1.20", "100.64.0.7"
LAPTOP = {"lo": "127.0.0.1", "tailscale0": VPN, "eth0": WIRED, "wlan0": WIFI}


@pytest.fixture
def plug_in(monkeypatch):
    """Takes each adapter's address by its name, which on Windows is "name|description"."""

    def adapter(names, ip):
        name, description = names.split("|")[0], names.split("|")[-1]
        return ifaddr.Adapter(name, description, [ifaddr.IP(ip, 24, name)])

    def plug_in(found):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: map(adapter, found, found.values()))

    plug_in(LAPTOP)
    return plug_in


@pytest.fixture
def listen_on(monkeypatch, settings, plug_in):
    """As far as the site knows."""
    monkeypatch.setattr(os, "environ", dict(os.environ))
    settings.ALLOWED_HOSTS = AllowedHosts(["localhost", "club.test"], settings.LISTENER)
    return lambda address: setattr(Listener(), "bound", ip_address(address))


def invite(as_gm, party, host="localhost", query=""):
    url = f"/parties/{party.pk}/invite/{query}"
    return as_gm.open(url, headers={"Host": f"{host}:8123"}, SERVER_PORT="8123")


def offered(page):
    """The hosts, with that of the QR code first."""
    first = [page.one("input[readonly]")["value"]] if qr_codes(page) else []
    urls = first + [link.text.split()[0] for link in page.select("details a")]
    return [url.split("/")[2].removesuffix(":8123") for url in urls]


WINDOWS_WIFI = "Wi-Fi|Intel(R) Wi-Fi 6 AX201 160MHz"


@pytest.mark.parametrize(
    ("real", "other"),
    [
        *(("wlp3s0", name) for name in ("wg0", "tailscale0", "docker0", "virbr0", "enp0s31f6")),
        *(("enp0s31f6", name) for name in ("tun0", "br-5f1c", "ztks5", "vmnet8", "my-office")),
        *(("en0", name) for name in ("bridge100", "utun3", "vmenet0", "vnic0", "en5")),
        (WINDOWS_WIFI, "VMware Network Adapter VMnet8|VMware Virtual Ethernet Adapter for VMnet8"),
        (WINDOWS_WIFI, "Local Area Connection* 2|Microsoft Wi-Fi Direct Virtual Adapter"),
        ("WLAN|Killer AX1650", "Ethernet|Realtek PCIe GbE Family Controller"),
        ("Ethernet 2|Realtek USB GbE", "Ethernet|VirtualBox Host-Only Ethernet Adapter"),
        ("Ethernet 2|Realtek USB GbE", "Ethernet|TAP-Windows Adapter V9"),
        ("Ethernet|Realtek USB GbE", "vEthernet (WSL)|Hyper-V Virtual Ethernet Adapter"),
        ("Ethernet|Realtek USB GbE", "Tailscale|Tailscale Tunnel"),
        ("usb0", "wg0"),
    ],
)
def test_the_adapter_that_phones_share_comes_first_whatever_its_address(plug_in, real, other):
    plug_in({other: "192.168.56.1", real: "10.0.0.4"})
    assert local_addresses() == ["10.0.0.4", "192.168.56.1"]


def test_a_wifi_with_no_router_comes_after_the_cable_and_loopback_never(plug_in):
    plug_in({"lo": "127.0.0.1", "wlan0": "169.254.3.3", "wlan1": ("fe80::1", 0, 2), "eth0": WIRED})
    assert local_addresses() == [WIRED, "169.254.3.3"]


@pytest.mark.parametrize(
    ("bound", "named", "host", "hosts"),
    [
        ("0.0.0.0", [], "localhost", [WIFI, WIRED, VPN]),
        ("0.0.0.0", [], VPN, [VPN, WIFI, WIRED]),
        ("0.0.0.0", ["10.9.9.9", WIRED], "localhost", ["10.9.9.9", WIRED, WIFI, VPN]),
        ("0.0.0.0", [], "club.test", ["club.test"]),
        ("::", [WIFI], "localhost", ["[fd00::4]"]),
        (WIRED, [WIFI], WIRED, [WIRED]),
        ("127.0.0.1", [WIFI, "10.9.9.9"], "localhost", []),
        ("127.0.0.2", [], "127.0.0.2", []),
    ],
)
def test_the_invitation_offers_only_where_the_server_listens(
    settings, plug_in, listen_on, as_gm, party, bound, named, host, hosts
):
    plug_in(LAPTOP | {"wlan0:1": ("fd00::4", 0, 0)})
    listen_on(bound)
    settings.LAN_ADDRESSES = named
    assert offered(invite(as_gm, party, host)) == hosts


@pytest.mark.parametrize(("scheme", "others"), [("http", [WIFI, WIRED, VPN]), ("https", [])])
def test_a_public_address_comes_first(settings, listen_on, as_gm, party, scheme, others):
    listen_on("0.0.0.0")
    settings.PUBLIC_URL = f"{scheme}://club.test"
    assert offered(invite(as_gm, party)) == ["club.test", *others]


def test_a_new_wifi_is_offered_and_answered_at_once(plug_in, listen_on, as_gm, party):
    def status_at(host):
        return as_gm.get("/", headers={"Host": f"{host}:8123"}).status_code

    listen_on("0.0.0.0")
    assert (status_at("10.5.5.5"), status_at(WIFI)) == (400, 200)
    plug_in({})
    assert "on no network" in invite(as_gm, party)
    plug_in({"wlan0": "10.5.5.5"})
    assert offered(invite(as_gm, party)) == ["10.5.5.5"]
    assert (status_at("10.5.5.5"), status_at(WIFI), status_at("other.test")) == (200, 400, 400)


def test_the_gm_picks_an_address_and_a_new_link_keeps_it(listen_on, as_gm, party):
    listen_on("0.0.0.0")
    as_gm.defaults |= {"HTTP_HOST": "localhost:8123"}
    first = as_gm.open(f"/parties/{party.pk}/invite/")
    picked = as_gm.follow(first, f"http://{WIRED}:80 eth0")
    assert offered(picked) == [f"{WIRED}:80", f"{WIFI}:80", f"{VPN}:80"]
    assert qr_codes(picked) != qr_codes(first)
    renewed = as_gm.open(as_gm.submit(picked, "Make a new link").url)
    assert (offered(renewed), qr_codes(renewed) == qr_codes(picked)) == (offered(picked), False)


def test_an_address_that_is_not_on_offer_cannot_be_picked(listen_on, as_gm, party):
    listen_on("0.0.0.0")
    page = invite(as_gm, party, query="?site=http://elsewhere.test")
    assert offered(page) == [WIFI, WIRED, VPN]


@pytest.mark.parametrize(
    ("bound", "found", "words", "has_code"),
    [
        ("0.0.0.0", LAPTOP, f"network: http://{WIFI}:8000/ or http://{WIRED}:8000/", True),
        ("0.0.0.0", {}, "on no network", False),
        ("127.0.0.1", LAPTOP, "Leave out --host", False),
    ],
)
def test_what_the_terminal_tells_phones(plug_in, listen_on, capsys, bound, found, words, has_code):
    plug_in(found)
    listen_on(bound)
    Command().invite_phones(8000)
    printed = capsys.readouterr().out
    assert (words in printed, "▀" in printed) == (True, has_code)
