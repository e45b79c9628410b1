"""What people call the gestures, yes and no, in each language, whatever the buttons say."""

from app.game.rules import CLASSIC, Gesture

_ROCK_PAPER_SCISSORS = {
    "en": ("rock", "paper", "scissors scissor"),
    "es": ("piedra", "papel", "tijera tijeras"),
    "fr": ("pierre caillou", "feuille papier", "ciseaux"),
    "de": ("Stein", "Papier", "Schere"),
    "pt": ("pedra", "papel", "tesoura"),
    "zh": ("石头", "布", "剪刀"),
    "ar": ("حجر حجرة", "ورقة ورق", "مقص"),
}
_YES = "yes y sí oui ja sim 是 نعم"
_NO = "no n non nein não 否 不 لا"

GESTURES: dict[str, dict[str, Gesture]] = {
    language: {
        word: gesture for gesture, words in zip(CLASSIC.gestures, row, strict=True) for word in words.split()
    }
    for language, row in _ROCK_PAPER_SCISSORS.items()
}
ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
