"""Runs the cases that backends_test.go has written, through the run scripts. Further arguments name the only targets to check."""
import json
import math
import os
import subprocess
import sys
import time
from base64 import b64decode
from datetime import date, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet
from datafusion import SessionConfig, SessionContext

RUNNERS = Path(__file__).resolve().parents[3] / "web/src/runners"
sys.path.insert(0, str(RUNNERS))
import run_datafusion
import run_spark

RUNS = 10
folder = Path(sys.argv[1])
cases = json.loads((folder / "cases.json").read_text())
paths = {table.name: str(table) for table in folder.iterdir() if table.is_dir()}
failures = []


def same(got, want):
    """Compares a value of Arrow's with one of ours, which has times as text, and objects without their null members."""
    if isinstance(got, datetime):
        return isinstance(want, str) and got.replace(tzinfo=None) == datetime.fromisoformat(want)
    if isinstance(got, date):
        return got.isoformat() == want
    if isinstance(got, dict) and isinstance(want, dict):
        return want.keys() <= got.keys() and all(same(value, want.get(name)) for name, value in got.items())
    if isinstance(got, list) and isinstance(want, list):
        return len(got) == len(want) and all(map(same, got, want))
    if isinstance(got, float) and isinstance(want, float):
        return math.isclose(got, want, rel_tol=1e-9) or pa.scalar(want, pa.float32()).as_py() == got
    return type(got) is type(want) and got == want


def difference(table, want):
    """Says how a table differs from our result, or returns None."""
    if table.column_names != [column["name"] for column in want["schema"]] or table.num_rows != want["size"]:
        return f"{table.num_rows} rows of {table.column_names}, not {want['size']} of {want['schema']}"
    for i, row in enumerate(zip(*(column.to_pylist() for column in table.columns))):
        if not same(list(row), want["datarows"][i]):
            return f"row {i} is {list(row)}, not {want['datarows'][i]}"
    return None


def report(target, what, problems):
    wrong = [problem for problem in problems if problem]
    print(f"{target}: {len(problems) - len(wrong)} of {len(problems)} right: {what}", *wrong, sep="\n  ", flush=True)
    failures.extend(wrong)


def check_samples(target, run):
    def check(case):
        try:
            problem = difference(run(b64decode(case["Exports"][target])), case["Want"])
        except Exception as error:
            problem = str(error).strip()[:500]
        return problem and f"{case['PPL']}\n    {problem}"

    report(target, "queries on the samples", [check(case) for case in cases["Samples"] if target in case["Exports"]])


def check_at_scale(target, run, runs, how):
    for case in cases["AtScale"]:
        names = [column["name"] for column in case["Want"]["schema"]]
        want = pa.table(list(zip(*case["Want"]["datarows"])), names)
        tables = (run(b64decode(case["Exports"][target])) for _ in range(runs))
        problems = [None if table.cast(want.schema).equals(want) else difference(table, case["Want"]) for table in tables]
        report(target, f"{how}: {case['PPL']}", problems)


def check_script(target, script, *options):
    """Runs the first query as a user would."""
    case, export = cases["Samples"][0], folder / "export"
    export.write_bytes(b64decode(case["Exports"][target]))
    command = [sys.executable, "-B", RUNNERS / script, *options, export, f"accounts={paths['accounts']}"]
    rows = [json.loads(line) for line in subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()]
    report(target, script, [difference(pa.Table.from_pylist(rows), case["Want"])])


def check_datafusion(target):
    def run(export):
        rows = run_datafusion.run(SessionContext(SessionConfig().with_target_partitions(8)), export, paths)
        batches = rows.collect()
        return pa.concat_tables([pa.table(batch) for batch in batches], promote_options="default") if batches else rows.schema().empty_table()

    check_samples(target, run)
    check_at_scale(target, run, RUNS, "runs on 8 partitions")
    check_script(target, "run_datafusion.py")


def check_spark(target):
    spark = run_spark.start("local[2]", **{
        "spark.sql.shuffle.partitions": "4", "spark.sql.adaptive.enabled": "false", "spark.sql.files.maxPartitionBytes": "1m",
        "spark.sql.files.openCostInBytes": "64k", "spark.ui.showConsoleProgress": "false", "spark.log.level": "ERROR",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseParallelGC",  # short runs on few cores
    })

    def run(export):
        return run_spark.run(spark, export.decode(), paths).toArrow()

    check_samples(target, run)
    check_at_scale(target, run, RUNS, f"runs on {spark.read.parquet(paths['big']).rdd.getNumPartitions()} partitions")

    # The sorter reads this from the running context's settings, so one session serves both ways.
    spark._jvm.org.apache.spark.SparkEnv.get().conf().set("spark.shuffle.spill.numElementsForceSpillThreshold", "20000")
    spark.sparkContext.setJobGroup("spilling", "")
    check_at_scale(target, run, 2, "runs with forced spill")
    tracker, store = spark.sparkContext.statusTracker(), spark.sparkContext._jsc.sc().statusStore()
    stages = [stage for job in tracker.getJobIdsForGroup("spilling") for stage in tracker.getJobInfo(job).stageIds]
    spilled = sum(store.lastStageAttempt(stage).diskBytesSpilled() for stage in stages)
    report(target, f"{spilled / 1e6:.0f} MB spilled to disk", [None if spilled else "nothing spilled"])
    spark.stop()
    check_script(target, "run_spark.py", "--master", "local[2]")


# The samples stay JSON, and the large table becomes Parquet.
for part in Path(paths["big"]).glob("*.ndjson"):
    pyarrow.parquet.write_table(pyarrow.json.read_json(part), part.with_suffix(".parquet"))
    part.unlink()

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
checks = {"datafusion": check_datafusion, "substrait": check_datafusion, "spark": check_spark}
for name in sys.argv[2:] or checks:
    began = time.monotonic()
    checks[name](name)
    print(f"{name}: took {time.monotonic() - began:.0f} s", flush=True)
sys.exit(1 if failures else 0)
