"""The command as a real process, with real signals, pipes, workers and a cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, terminals and /dev/full")

COMMAND = [sys.executable, "-c", "from jobextract.cli import main; main()", "extract"]
DESCRIPTION = "Duties\n- Load and drive the delivery van\n- Keep a record of each delivery\n"
# Longer than the megabyte that the reader of a table takes at once.
TABLE = "".join(
    json.dumps({"title": f"Driver {n}", "description": DESCRIPTION, "unused": "x" * 20_000}) + "\n"
    for n in range(120)
).encode()


def run(*arguments, **options):
    options = {"input": TABLE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*COMMAND, "-", *map(str, arguments)], timeout=120, check=False, **options)


@pytest.fixture(scope="module")
def serial_csv():
    output = run("--jobs", 1).stdout
    assert output.count(b"-!") == 120
    return output


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_local_workers_give_the_serial_output(serial_csv):
    assert run("--jobs", 2).stdout == serial_csv


def test_a_cluster_gives_the_serial_output(serial_csv):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(2, 1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        result = run("--scheduler", cluster.scheduler_address)
    assert (result.returncode, result.stdout) == (0, serial_csv)


@pytest.mark.parametrize(("stop", "exit_code"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_stopped_run_is_resumed(tmp_path, serial_csv, stop, exit_code):
    output, journal = tmp_path / "jobs.csv", tmp_path / "jobs.csv.resume"
    options = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    # Tests that run in a shell's background inherit an ignored Ctrl-C.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, "-", "-o", output, "--jobs", "1"], **options) as process:
        process.stdin.write(TABLE[:-100])  # the rest never comes, so the run cannot finish first
        process.stdin.flush()
        wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 20)
        process.send_signal(stop)
        assert process.wait(60) == exit_code
        assert (b"--resume" in process.stderr.read()) == (stop == signal.SIGINT)
    assert not output.exists()
    assert b"before resuming" in run("-o", output, "--resume").stderr
    assert (output.read_bytes(), list(tmp_path.iterdir())) == (serial_csv, [output])


def test_a_run_that_ran_out_of_space_is_resumed(tmp_path, serial_csv):
    import resource

    output = tmp_path / "jobs.csv"
    result = run("-o", output, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
    (line,) = result.stderr.decode().splitlines()
    assert (result.returncode, "cannot write" in line, "--resume" in line) == (2, True, True)
    run("-o", output, "--resume")
    assert output.read_bytes() == serial_csv


@pytest.mark.parametrize("format_", ["csv", "xlsx", "parquet"])
def test_a_full_disk_gets_one_line(format_):
    with Path("/dev/full").open("wb") as full:
        result = run("--format", format_, input=b"Driver", stdout=full)
    assert result.stderr == b"jobextract: cannot write to standard output: No space left on device\n"
    assert result.returncode == 2


def test_a_closed_pipe_ends_the_run_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    result = run(input=b"Driver", stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize(("stream", "shown"), [("stdout", b"  is_job"), ("stderr", b"Extracting")])
def test_a_terminal_gets_the_readable_view_or_a_progress_bar(stream, shown):
    screen, terminal = os.openpty()
    run(input=b"Driver", env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"}, **{stream: terminal})
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as file:
        assert shown in file.read(4096)


def test_one_page_loads_no_heavy_package():
    result = run(input=b"<p>Driver</p>", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"sklearn", "scipy", "nltk", "rich", "joblib", "distributed", "pyarrow", "tarfile"}
