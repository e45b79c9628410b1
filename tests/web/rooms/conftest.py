import pytest

from tests.player import Player


class Classroom:
    def __init__(self, app):
        self.app = app
        self.host = Player(app).arrive("/rooms")
        self.url = self.host.submit("rooms", title="Year 8").path

    def join(self, *names):
        students = [Player(self.app).arrive(self.url) for _ in names]
        for student, name in zip(students, names, strict=True):
            student.submit("join", name=name)
        return students

    def command(self, action, **fields):
        return self.host.post(f"{self.url}/{action}", **fields)

    def projector(self):
        return self.host.get(self.url)

    def press(self, label, on=""):
        """Press one of the host's buttons for a player."""
        soup = self.host.get(self.url + on).soup
        control = soup.find(attrs={"aria-label": label})
        button = control if control.name == "button" else control.find_next("button")
        if not button.has_attr("form"):
            return self.host.post(button.find_parent("form")["action"], **{button["name"]: button["value"]})
        form = soup.find("form", id=button["form"])
        hidden = {field["name"]: field["value"] for field in form.select("input")}
        return self.host.post(form["action"], **hidden, seat=button["value"])

    def rows(self):
        return self.host.table(f"{self.url}/results.csv")

    def named(self, *names):
        return dict(zip(names, self.join(*names), strict=True))

    def experiment(self, **settings):
        return self.command("start", activity="experiment", **settings)

    def play_round(self, students, gestures):
        for student, gesture in zip(students, gestures, strict=True):
            self.throw(student, gesture)

    def throw(self, student, gesture):
        student.get()
        return student.throw(gesture)


@pytest.fixture
def room(app):
    return Classroom(app)
