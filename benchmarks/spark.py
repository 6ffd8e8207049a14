"""Time Spark from Parquet to Parquet, beside the same work in one plain process.

    python -m benchmarks.spark DATA [--copies 100]

The texts are copies of the abstracts in DATA/keyphrases/kp20k.train.jsonl.gz. Spark runs one executor with one core.
Each job is timed on its second run, in CPU seconds of the driver, the executor and its Python worker together, which
are read from /proc.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest import mock

import pyarrow as pa
import pyarrow.parquet as pq
import pyspark
from pyspark.sql import SparkSession

import keyrank
from benchmarks.interfaces import abstracts
from keyrank.integrations import spark
from keyrank.integrations.arrow import ArrowExtractor

LOOPBACK = "127.0.0.1"


def has_java() -> bool:
    return bool(shutil.which("java") or os.environ.get("JAVA_HOME"))


@contextmanager
def local_cluster(folder: Path, executors: int, settings: dict[str, str]) -> Iterator[SparkSession]:
    """A cluster of separate processes on this machine, which listens on the loopback address only."""
    home = folder / "home"  # Executors keep their logs under Spark's home, so it is one of links.
    home.mkdir()
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(Path(pyspark.__file__).parent / name)
    (home / "conf").mkdir()
    environment = {
        "SPARK_HOME": str(home),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": LOOPBACK,
        "SPARK_LOCAL_HOSTNAME": LOOPBACK,
        "PYSPARK_PYTHON": sys.executable,
        "PYTHONPATH": str(Path(keyrank.__file__).parents[1]),
    }
    private = {
        "spark.master": f"local-cluster[{executors},1,1024]",
        "spark.driver.host": LOOPBACK,
        "spark.driver.bindAddress": LOOPBACK,
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.master.rest.enabled": "false",
        "spark.local.dir": str(folder),
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    with (
        mock.patch.dict(os.environ, environment),
        SparkSession.builder.config(map=private | settings).getOrCreate() as s,
    ):
        yield s


def family_seconds() -> float:
    """The CPU time of this process and all that descend from it."""
    parents, ticks = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            parents[int(path.parent.name)], ticks[int(path.parent.name)] = int(fields[1]), sum(map(int, fields[11:15]))
    family = [os.getpid()]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return sum(ticks[member] for member in family) / os.sysconf("SC_CLK_TCK")


def second_run(job: Callable[[], Any], clock: Callable[[], float]) -> float:
    job()
    start = clock()
    job()
    return clock() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--copies", type=int, default=100)
    arguments = parser.parse_args()
    texts, extractor = abstracts(arguments.data) * arguments.copies, keyrank.Extractor()

    with tempfile.TemporaryDirectory() as name:
        source, target = f"{name}/in.parquet", f"{name}/out"
        pq.write_table(pa.table({"id": range(len(texts)), "text": texts}), source)

        def tag() -> None:
            table = pq.read_table(source)
            pq.write_table(table.append_column("keyphrases", ArrowExtractor(extractor)(table["text"])), f"{target}.pq")

        alone = {
            "add_keyphrases": second_run(tag, time.process_time),
            "fit": second_run(lambda: keyrank.Extractor().fit(texts), time.process_time),
            "summarize": second_run(lambda: extractor.summarize(texts), time.process_time),
        }
        start = family_seconds()
        with local_cluster(Path(name), 1, {"spark.sql.shuffle.partitions": "4"}) as session:
            frame = session.read.parquet(source)
            spark.add_keyphrases(frame.limit(1), "text", extractor).collect()
            print(f"{len(texts):,} abstracts; start-up to the first result: {family_seconds() - start:.0f} s")
            jobs = {
                "add_keyphrases": lambda: spark.add_keyphrases(frame, "text").write.parquet(target, mode="overwrite"),
                "fit": lambda: spark.fit(frame, "text"),
                "summarize": lambda: spark.summarize(frame, "text"),
            }
            for job, run in jobs.items():
                seconds = second_run(run, family_seconds)
                rates = f"{len(texts) / seconds:,.0f} a second in Spark, {len(texts) / alone[job]:,.0f} alone"
                print(f"{job}: {rates}, {seconds / alone[job]:.2f} times the CPU time", flush=True)


if __name__ == "__main__":
    main()
