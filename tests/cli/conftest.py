import csv
import random
import resource
import signal
import subprocess
import sys
import time

import pytest

from tabwib.classifier.training.train import train
from tabwib.cli.app import run

WORDS = {
    "fasting": "fast ramadan dawn sunset crescent hunger thirst meal abstain month",
    "prayer": "pray mosque bow prostrate imam rows noon recite kneel call",
    "zakat": "alms charity poor wealth camels gold silver needy give collector",
}
ARABIC = {
    "fasting": "صام رمضان الفجر الهلال السحور أفطر الجوع العطش الصوم شهر",
    "prayer": "صلى المسجد ركع سجد الإمام الصف الظهر الأذان الصلاة ركعتين",
    "zakat": "الصدقة الزكاة الفقراء المال الإبل الذهب الفضة المساكين أعطى النصاب",
}


@pytest.fixture(scope="session")
def rows():
    """Made-up texts in which each label has its own words: id, text, arabic, label."""
    rng = random.Random(0)

    def sentence(words, link):
        # With two words of its own, so that no row is a near-duplicate of another.
        letters = sorted(set(words) - {" "})
        own = ["".join(rng.choices(letters, k=6)) for _ in range(2)]
        return f" {link} ".join([*rng.sample(words.split(), 4), *own])

    return [
        [f"{n:03}", sentence(WORDS[label], "and the"), sentence(ARABIC[label], "في"), label]
        for n, label in enumerate(list(WORDS) * 20)
    ]


@pytest.fixture(scope="session")
def model(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "small"
    texts = {"en": [row[1] for row in rows], "ar": [row[2] for row in rows]}
    train(texts, [row[3] for row in rows]).classifier.save(folder)
    return folder


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a CSV file in the test's own folder, which it makes the current one."""
    monkeypatch.chdir(tmp_path)

    def save(name, header, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return tmp_path / name

    return save


@pytest.fixture
def records():
    def records(name):
        with open(name, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
            return list(csv.DictReader(file))

    return records


@pytest.fixture
def tabwib(capsys):
    """Runs a command in this process, which saves starting Python for each."""
    handler = signal.getsignal(signal.SIGTERM)

    def tabwib(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    yield tabwib
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def start():
    """Starts the real command, with caps on its resources such as RLIMIT_FSIZE=1000."""
    started = []

    def start(*arguments, env=None, **caps):
        def cap():
            for name, value in caps.items():
                resource.setrlimit(getattr(resource, name), (value, value))

        command = [sys.executable, "-m", "tabwib", *map(str, arguments)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(command, env=env, preexec_fn=cap, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def wait_for():
    def wait_for(happened, process):
        while not happened():
            assert process.poll() is None, process.communicate()
            time.sleep(0.002)

    return wait_for
