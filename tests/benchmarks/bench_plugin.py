import subprocess
import sys

from tests.benchmarks.harness import timed_ratio


def measures(folder):
    """pytest on one unrelated test, as a whole process, with the plugin and with it switched off."""
    (folder / "test_theirs.py").write_text("def test_it():\n    assert 1 + 1 == 2\n")

    def job(*flags):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *flags]
        return lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True)

    name = "An unrelated pytest run, with the plugin and without"
    yield timed_ratio(name, job(), job("-p", "no:grapple_ledger"), 1.05, rounds=31)
