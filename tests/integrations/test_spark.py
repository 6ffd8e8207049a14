"""Real Spark, with two executor processes, on the loopback address only."""

import datetime
import os
import random
import signal
from pathlib import Path

import pytest

from keyrank import Extractor

pytest.importorskip("pyspark", reason="PySpark is not installed")
from pyspark.sql import functions as F

from benchmarks.spark import has_java, local_cluster
from keyrank.integrations import spark as keyrank_spark
from tests.test_docs import ROOT, run_examples

pytestmark = pytest.mark.skipif(not has_java(), reason="Spark needs Java, which is not installed")

THINGS = ["battery life", "Charging ports", "charging port", "customer service", "red light", "head strap", "café menu"]
EXTRACTOR = Extractor(top_k=3)
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def make_row(number):
    generator = random.Random(number)
    month = generator.choice([1, 1, 2, 3, None])
    things = generator.sample(THINGS[month or 0 :][:5], 2)
    text = f"😀 The {things[0]} let me down. I liked the {things[1]}." + " So it goes." * generator.randrange(30)
    return number, month and datetime.date(2024, month, 1), {7: None, 8: ""}.get(number % 50, text)


ROWS = [make_row(number) for number in range(400)]
TEXTS = [text for _, _, text in ROWS]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    EXTRACTOR.extract(TEXTS[0])  # On a cold cache, compile once and not in each executor.
    settings = {
        "spark.sql.execution.arrow.maxRecordsPerBatch": "30",
        "spark.sql.shuffle.partitions": "2",
        "spark.driver.extraJavaOptions": QUICK_START,
        "spark.executor.extraJavaOptions": QUICK_START,
    }
    with local_cluster(tmp_path_factory.mktemp("spark"), executors=2, settings=settings) as session:
        yield session


@pytest.fixture(scope="module")
def frame(session):
    return session.createDataFrame(session.sparkContext.parallelize(ROWS, 4), "id long, month date, text string")


def collected(frame):
    def plain(phrase):
        return (*phrase[:4], tuple(map(tuple, phrase.spans)), phrase.uri)

    return [row.keyphrases and list(map(plain, row.keyphrases)) for row in frame.collect()]


def on_one_machine(extractor):
    return [None if text is None else extractor.extract(text) for text in TEXTS]


def test_the_column_is_what_one_machine_gives(frame):
    tagged = keyrank_spark.add_keyphrases(frame, "text", EXTRACTOR)
    assert tagged.columns == ["id", "month", "text", "keyphrases"]
    assert collected(tagged) == on_one_machine(EXTRACTOR)


def test_a_later_filter_does_not_extract_again(frame, capsys):
    tagged = keyrank_spark.add_keyphrases(frame, "text", EXTRACTOR, labels=True)
    tagged.where(F.size("keyphrases") > 1).select("id", F.explode("keyphrases")).explain()
    assert capsys.readouterr().out.count("ArrowEvalPython") == 1


def test_labels_of_an_expression_with_broken_utf8(session):
    text = F.concat(F.unhex(F.lit("FF20")).cast("string"), F.lit("Battery life."))
    tagged = keyrank_spark.add_keyphrases(session.range(0, 1, 1, 1), text, EXTRACTOR, output="tags", labels=True)
    assert tagged.first().tags == [phrase.label for phrase in EXTRACTOR.extract("\ufffd Battery life.")]


def test_fit_is_what_one_machine_gives(frame):
    fitted = keyrank_spark.fit(frame, "text", Extractor(method="tfidf"))
    expected = Extractor(method="tfidf").fit(text for text in TEXTS if text is not None)
    assert fitted.corpus.documents == expected.corpus.documents
    assert fitted.corpus.words.tolist() == expected.corpus.words.tolist()
    assert fitted.corpus.counts.tolist() == expected.corpus.counts.tolist()
    assert collected(keyrank_spark.add_keyphrases(frame, "text", fitted)) == on_one_machine(expected)


def test_fit_can_leave_out_rare_words(frame):
    corpus = keyrank_spark.fit(frame, "text", Extractor(method="tfidf"), min_documents=1000).corpus
    assert (corpus.documents, corpus.words.tolist()) == (392, [])


def test_the_summary_is_what_one_machine_gives(frame):
    months = [month for _, month, _ in ROWS]
    summary = keyrank_spark.summarize(frame, "text", EXTRACTOR, by="month", id_column="id", top_k=2)
    assert summary == EXTRACTOR.summarize(TEXTS, by=months, top_k=2)
    assert any(group.phrases for group in summary.groups.values())


def test_opinions_over_time_are_what_one_machine_gives(frame):
    ids, months, _ = zip(*ROWS, strict=True)
    extractor = Extractor(style="opinions")
    summary = keyrank_spark.summarize(frame, "text", extractor, dates="month", values="id", id_column="id")
    assert summary == extractor.summarize(TEXTS, dates=months, values=ids)
    assert summary.phrases[0].positive
    first = keyrank_spark.add_keyphrases(frame, "text", extractor).first().keyphrases
    assert [(each.text, each.polarity) for each in first] == [(s.text, s.polarity) for s in extractor.extract(TEXTS[0])]


def test_topics_are_what_one_machine_assigns(frame):
    found = Extractor().topics(TEXTS, 4)
    expected = [None if topic is None else found.topics[topic].label for topic in found.assign(TEXTS)]
    assert [row.topic for row in keyrank_spark.add_topics(frame, "text", found).collect()] == expected


def test_a_summary_without_groups_or_ids(frame):
    summary = keyrank_spark.summarize(frame, "text", EXTRACTOR, top_k=3)
    assert [theme[:4] for theme in summary.phrases] == [t[:4] for t in EXTRACTOR.summarize(TEXTS, top_k=3).phrases]
    assert summary.groups == {}


def test_the_manuals_examples(session, tmp_path, monkeypatch):
    run_examples(ROOT / "docs" / "spark.md", tmp_path, monkeypatch)


def test_refusals_come_before_any_job(frame):
    with pytest.raises(TypeError, match="must hold strings, not bigint"):
        keyrank_spark.add_keyphrases(frame, "id")
    with pytest.raises(ValueError, match="already is a column"):
        keyrank_spark.add_keyphrases(frame, "text", output="Month")
    with pytest.raises(ValueError, match="fit the extractor first"):
        keyrank_spark.add_keyphrases(frame, "text", Extractor(method="expandrank"))
    with pytest.raises(ValueError, match="does not distribute"):
        keyrank_spark.fit(frame, "text", Extractor(method="collabrank"))


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="finds its executor through /proc")
def test_an_executor_dies_in_the_middle_of_a_job(frame, tmp_path):
    inner = Extractor(method="tfidf").pipeline.ranker

    class Fatal:
        """Ranks as TF-IDF does, notes each load, and once kills its own executor after a batch has gone through."""

        def __setstate__(self, state):
            with (tmp_path / "loads").open("a") as file:
                print(os.getpid(), file=file)
            self.batches = 0

        def __getstate__(self):
            return {"batches": 0}

        def score(self, batch):
            self.batches += 1
            if self.batches == 2:
                try:
                    (tmp_path / "killed").touch(exist_ok=False)
                except FileExistsError:
                    return inner.score(batch)
                daemon = Path(f"/proc/{os.getppid()}/stat").read_text()
                executor = int(daemon.rpartition(")")[2].split()[1])
                assert b"ExecutorBackend" in Path(f"/proc/{executor}/cmdline").read_bytes()
                os.kill(executor, signal.SIGKILL)
                (tmp_path / "killed").write_text(str(executor))
            return inner.score(batch)

    tagged = keyrank_spark.add_keyphrases(frame, "text", Extractor(method=Fatal()))
    assert collected(tagged) == on_one_machine(Extractor(method="tfidf"))
    assert not Path("/proc", (tmp_path / "killed").read_text(), "cmdline").exists()
    loads = (tmp_path / "loads").read_text().split()
    assert len(loads) == len(set(loads))  # Once a worker, though there were more tasks than workers.
