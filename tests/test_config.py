import pytest
from ifaddr import IP, Adapter

from app.config import RESOURCES, read_settings
from app.errors import StartupError
from app.server.sharing import local_addresses


def test_nothing_needs_setting():
    settings = read_settings({"BASE_URL": " "})
    assert (settings.port, settings.workers, settings.trusted_proxies) == (8000, 2, 0)
    assert settings.workers * settings.pool_size < 20, "what a small hosted PostgreSQL allows"
    assert (settings.base_url, settings.secret_key, settings.rate_limits) == (None, None, True)
    assert settings.database_url.database == str(RESOURCES / "instance" / "rps.sqlite3")


def test_settings_as_people_write_them():
    settings = read_settings(
        {
            "PORT": " 80 ",
            "DATABASE_URL": "postgres://rps:secret@db/rps",
            "BASE_URL": "HTTPS://School.Example/Maths/",
            "RATELIMIT_ENABLED": "False",
            "TZ": "America/Denver",
        }
    )
    assert (settings.port, settings.rate_limits) == (80, False)
    assert settings.base_url == "https://school.example/Maths"
    assert settings.database_url.drivername == "postgresql+psycopg"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TZ", "Denver"),
        ("TZ", "America"),
        ("PORT", "http"),
        ("PORT", "70000"),
        ("WEB_CONCURRENCY", "0"),
        ("DATABASE_POOL_SIZE", "0"),
        ("TRUSTED_PROXIES", "-1"),
        ("RATELIMIT_ENABLED", "maybe"),
        ("BASE_URL", "school.example"),
        ("BASE_URL", "https://school.example/?x=1"),
        ("DATABASE_URL", "mysql://rps:secret@db/rps"),
        ("DATABASE_URL", "postgresql://rps:secret@db:port/rps"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "nonsense"),
    ],
)
def test_a_bad_setting_is_one_line_with_its_name_and_the_fix(name, value):
    with pytest.raises(StartupError, match=rf"^{name} [^\n]*: set it to [^\n]*$") as refusal:
        read_settings({name: value})
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "password",
    ["Tulip@Harbour42", "Tulip@Harbour/42", "Tulip@Harbour:x42", "Tulip@Harbour?a=42", "@Harbour42@"],
)
def test_an_at_sign_in_the_password_is_explained_and_none_of_it_is_printed(password):
    with pytest.raises(StartupError, match=r"^DATABASE_URL [^\n]*%40[^\n]*$") as refusal:
        read_settings({"DATABASE_URL": f"postgresql://b:{password}@127.0.0.1/b"})
    assert not any(part in str(refusal.value) for part in ("Tulip", "Harbour", "42"))


@pytest.mark.parametrize(
    ("url", "password"),
    [
        ("postgresql://b:Tulip%40Harbour@db/b", "Tulip@Harbour"),
        ("postgresql://b@server:Tu/li?p@db/b", "Tu/li?p"),
        ("postgresql://b:Tulip@db/b?application_name=rps@school", "Tulip"),
        ("sqlite:///C:/a@b/c@d.sqlite3", None),
    ],
)
def test_an_at_sign_elsewhere_is_no_trouble(url, password):
    assert read_settings({"DATABASE_URL": url}).database_url.password == password


def test_sharing_prefers_the_network_that_classmates_are_on():
    def adapter(name, address):
        return Adapter(name, name, [IP(address, 24, name), IP(("fe80::1", 0, 0), 64, name)])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1"), adapter("eth0", "169.254.3.4")]
    assert local_addresses([*adapters, adapter("wlan0", "192.168.1.20")]) == ["192.168.1.20", "172.17.0.1"]
    assert local_addresses(adapters[:1]) == []
