"""--output-dir, locally and on a Dask cluster on the loopback address."""

import json
import resource
import subprocess
import sys
import time

import pytest
from conftest import COMMAND, SAMPLES, XML, run, write

RIVER = (SAMPLES / "river.txt").read_text()


def outputs(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".wsdtag" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A folder of texts, and the outputs of an undisturbed run."""
    folder = tmp_path_factory.mktemp("corpus")
    for number in range(24):
        write(folder / "in" / f"part{number % 3}/{number}.txt", f"Text {number}.\n\n{RIVER * 15}")
    run("annotate", folder / "in", "--output-dir", folder / "out")
    return folder / "in", outputs(folder / "out")


def test_a_rerun_does_only_what_changed(tmp_path):
    out = tmp_path / "out"  # inside the input folder, and never read as input
    text = write(tmp_path / "sub/a.txt", "A dog barked.")
    write(tmp_path / "sub/a.xml", XML.read_bytes())
    command = ["annotate", tmp_path, "--output-dir", out]
    run(*command)
    first = outputs(out)
    assert first == {
        "sub/a.txt.tsv": run("annotate", text).stdout.encode(),
        "sub/a.xml.key.txt": run("annotate", XML).stdout.encode(),
    }
    assert "2 of 2 outputs were up to date" in run(*command).stderr
    text.write_text("A cat purred.")
    assert "1 of 2 outputs" in run(*command).stderr and b"purr" in outputs(out)["sub/a.txt.tsv"]
    for change in (["--top", 2], ["--top", 2, "--model", "mfs"]):
        before = outputs(out)
        assert run(*command, *change).stderr == "" and outputs(out) != before


def test_a_bad_file_is_reported_and_the_rest_go_on(tmp_path):
    write(tmp_path / "in/bad.txt", b"caf\xe9 au lait")
    write(tmp_path / "in/good.txt", "A dog barked.")
    done = run("annotate", tmp_path / "in", "--output-dir", tmp_path / "out", status=1)
    assert "bad.txt, line 1" in done.stderr and list(outputs(tmp_path / "out")) == ["good.txt.tsv"]


def test_a_killed_run_is_finished_by_a_rerun(corpus, tmp_path):
    folder, expected = corpus
    command = ["annotate", str(folder), "--output-dir", str(tmp_path)]
    with subprocess.Popen([*COMMAND, *command]) as job:
        wait_for(lambda: len(list(tmp_path.glob("*/*.tsv"))) >= 3)
        job.kill()
    left = outputs(tmp_path)
    assert len(left) < len(expected) and left.items() <= expected.items()
    assert "up to date" in run(*command).stderr
    assert outputs(tmp_path) == expected and not list(tmp_path.rglob("*.partial"))


@pytest.mark.parametrize("option", ["-o", "--output-dir"])
def test_a_full_disk_leaves_no_partial_file(tmp_path, option):
    def fill_the_disk():  # writes past this size fail, as on a disk with that much room
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    done = run(
        "annotate",
        SAMPLES / "river.txt",
        option,
        tmp_path / "out",
        status=1,
        preexec_fn=fill_the_disk,
    )
    assert "cannot be written" in done.stderr and "free space" in done.stderr
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client

    def start(*args):
        command = [sys.executable, "-m", "dask", *map(str, args), "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    processes, contact = [], tmp_path / "scheduler.json"
    try:
        start("scheduler", "--port", 0, "--scheduler-file", contact)
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", 1, "--no-nanny")
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_bytes_even_if_a_worker_dies(corpus, cluster, tmp_path):
    (folder, expected), (address, worker) = corpus, cluster
    run("annotate", folder, "--output-dir", tmp_path / "calm", "--cluster", address)
    assert outputs(tmp_path / "calm") == expected
    out = tmp_path / "rough"
    with subprocess.Popen(
        [*COMMAND, "annotate", folder, "--output-dir", out, "--cluster", address]
    ) as job:
        wait_for(lambda: len(list(out.glob("*/*.tsv"))) >= 3)
        worker.kill()
        assert len(list(out.glob("*/*.tsv"))) < len(expected)
        assert job.wait(200) == 0
    assert outputs(out) == expected
