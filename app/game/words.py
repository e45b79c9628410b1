"""What people type for the gestures, yes, no and stop, in each language, whatever the buttons say."""

from app.game.rules import CLASSIC, Gesture

# A language's usual words. Their first letters decide its shortcut keys, and which spellings are forgiven.
_USUAL = {
    "en": ("rock", "paper", "scissors scissor"),
    "es": ("piedra", "papel", "tijera tijeras"),
    "fr": ("pierre caillou", "feuille papier", "ciseaux"),
    "de": ("Stein", "Papier", "Schere"),
    "pt": ("pedra", "papel", "tesoura"),
    "zh": ("石头", "布", "剪刀"),
    "ar": ("حجر حجرة", "ورقة ورق", "مقص"),
}
# Other everyday words, in any of the languages. They count only when whole.
_OTHERS = {
    Gesture.ROCK: "stone roca roche rocher Fels Felsen rocha 石頭 石 锤子 錘子 拳头 拳頭 صخرة صخر حجارة",
    Gesture.PAPER: "hoja Blatt folha 纸 紙 包袱 包",
    Gesture.SCISSORS: "ciseau Scheren tesouras 剪子 剪",
    Gesture.LIZARD: "lagarto lagartija lézard Echse Eidechse 蜥蜴 سحلية",
    Gesture.SPOCK: "斯波克 史波克 史巴克 سبوك",
}
_YES = "yes y sí oui ja sim 是 نعم"
_NO = "no n non nein não 否 不 لا"
_STOP = (
    "stop quit exit end parar para salir terminar basta arrêter arrête quitter fin stopp aufhören beenden "
    "Ende Schluss pare sair chega encerrar fim 停 停止 退出 结束 結束 توقف قف خروج إنهاء كفى"
)

GESTURES: dict[str, dict[str, Gesture]] = {
    language: {
        word: gesture for gesture, words in zip(CLASSIC.gestures, row, strict=True) for word in words.split()
    }
    for language, row in _USUAL.items()
}
OTHER_GESTURES = {word: gesture for gesture, words in _OTHERS.items() for word in words.split()}
ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(f"{_NO} {_STOP}".split(), False)
ARTICLES = "a the el la los las un una le l les une des der die das den ein eine einen o os as um uma".split()
ARABIC_ARTICLE = "ال"  # written as part of its word
