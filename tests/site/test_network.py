import ifaddr

from fatigue_site.management.commands.serve import Command
from fatigue_site.network import local_addresses


def test_the_wifi_address_comes_first_and_loopback_never(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "eth0": "10.0.0.4",
        "wlan0": "192.168.1.20",
        "wlan1": ("fe80::1", 0, 2),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == ["192.168.1.20", "10.0.0.4", "169.254.3.3", "172.17.0.1"]


def test_the_terminal_gets_the_address_and_a_qr_code(capsys):
    Command().invite_phones(["http://192.168.1.20:8000/"])
    printed = capsys.readouterr().out
    assert ("http://192.168.1.20:8000/" in printed, "▀" in printed) == (True, True)
    Command().invite_phones([])
    assert "on no network" in capsys.readouterr().out
