import pytest
from babel.messages import Catalog

from app import translating
from app.web.language import catalogues
from app.web.language.catalogues import TRANSLATED, path_of

ROUNDS = ("%(count)s round for %(name)s", "%(count)s rounds for %(name)s")
SCORE = "Ended %(wins)s–%(losses)s"


@pytest.fixture(scope="module")
def source():
    return translating.extracted()


def faults(text, translation, *, source_text=None, **details):
    template, catalogue = Catalog(), Catalog("de")
    template.add(source_text or text)
    catalogue.add(text, translation, **details)
    return " ".join(translating.faults(catalogue, template))


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.slow
def test_every_message_is_translated(language, source):
    catalogue = catalogues.read(path_of(language))
    assert list(translating.faults(catalogue, source)) == []
    assert list(translating.faults(catalogue, catalogues.read(translating.TEMPLATE))) == []


def test_messages_are_found_in_templates_and_tables(source):
    assert source.get("Go", "send what was typed")
    assert source.get("Nothing was entered.")
    assert source.get("You threw rock %(count)s time in the last %(total)s.").pluralizable
    assert source.get("rock").auto_comments == ['As in "You threw rock".']


@pytest.mark.parametrize(
    ("text", "translation", "fault"),
    [
        ("Rock", "", "not translated"),
        (ROUNDS, ("%(count)s Runde für %(name)s", ""), "not translated"),
        ("Rock", "%(name)s", "placeholders"),
        ("%(name)s left", "Weg", "placeholders"),
        ("%(name)s left", "%(Name)s ist weg", "placeholders"),
        ("%(name)s left", "%(name)d ist weg", "placeholders"),
        ("%(name)s left", "%(name)s ist 100% weg", "percent sign"),
        (ROUNDS, ("Eine Runde", "%(count)s Runden für %(name)s"), "placeholders"),
        (SCORE, "Endete %(wins)s-%(losses)s", "must keep"),
    ],
)
def test_a_faulty_translation_is_found(text, translation, fault):
    assert fault in faults(text, translation)


def test_missing_stale_and_fuzzy_messages_are_found():
    assert "'Paper' is missing" in faults("Rock", "Stein", source_text="Paper")
    assert "'Rock' is stale" in faults("Rock", "Stein", source_text="Paper")
    assert "fuzzy" in faults("Rock", "Stein", flags=["fuzzy"])


def test_a_plural_form_may_leave_out_its_count():
    assert faults(ROUNDS, ("Eine Runde für %(name)s", "%(count)s Runden für %(name)s")) == ""


@pytest.mark.parametrize(("language", "written"), [("ar", 0), ("ar", 3), ("zh", 0), ("fr", 1)])
def test_a_plural_that_is_not_all_translated_is_right_english(language, written):
    catalogue = Catalog(language)
    catalogue.add(ROUNDS, ["%(name)s"] * written + [""] * (catalogue.num_plurals - written))
    shown = [catalogues.usable(catalogue).ngettext(*ROUNDS, count) for count in (0, 1, 2, 5)]
    assert shown == [ROUNDS[1], ROUNDS[0], ROUNDS[1], ROUNDS[1]]
