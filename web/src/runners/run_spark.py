#!/usr/bin/env python3
"""Runs a PPL query, exported as Spark SQL, on Parquet or JSON files."""
import argparse
import json
import re
from pathlib import Path

from pyspark.sql import SparkSession
from pyspark.sql.functions import col

# PPL's times are in UTC, its overflows are errors, and its names differ by case.
SETTINGS = {"spark.sql.session.timeZone": "UTC", "spark.sql.ansi.enabled": "true", "spark.sql.caseSensitive": "true"}


def quote(name):
    return "`" + name.replace("`", "``") + "`"


def sql_fields(described):
    return ", ".join(f"{quote(name)} {sql_type(member)}" for name, member in described.items())


def sql_type(described):
    if isinstance(described, dict):
        return f"struct<{sql_fields(described)}>"
    return f"array<{sql_type(described[0])}>" if isinstance(described, list) else described


def read(spark, path, columns):
    """Reads a file, or a folder of them, with the types that the query was planned for."""
    if spark.read.format("binaryFile").load(path).inputFiles()[0].endswith(".parquet"):
        # A cast would convert an object's members by position, not by name, so nested columns keep their types.
        fields = [col(quote(name)).cast(t) if isinstance(t, str) else col(quote(name)) for name, t in columns.items()]
        return spark.read.parquet(path).select(fields)
    return spark.read.schema(sql_fields(columns)).json(path, mode="FAILFAST")


def run(spark, sql, paths):
    """Returns the DataFrame of an export's text, given the path of each table."""
    for line in re.match(r"(-- Table .*\n)*", sql)[0].split("\n")[:-1]:
        [(name, columns)] = json.loads("{" + line.removeprefix("-- Table ") + "}").items()
        if name not in paths:
            raise SystemExit(f"the query reads the table {name}; add {name}=PATH")
        read(spark, paths[name], columns).createOrReplaceTempView(quote(name))
    return spark.sql(sql)


def start(master, **settings):
    if master.startswith("local"):
        settings = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.ui.enabled": "false", **settings}
    return SparkSession.builder.master(master).config(map={**SETTINGS, "spark.sql.jsonGenerator.ignoreNullFields": "false", **settings}).getOrCreate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__ + " It prints a JSON object for each row.")
    parser.add_argument("--master", default="local[*]", help="a Spark master URL (default: this machine)")
    parser.add_argument("export", type=Path, help="the SQL")
    parser.add_argument("tables", nargs="+", metavar="TABLE=PATH", help="a file or folder: Parquet, or one JSON object a line")
    options = parser.parse_args()
    rows = run(start(options.master), options.export.read_text("utf-8-sig"), dict(table.partition("=")[::2] for table in options.tables))
    for row in rows.selectExpr("to_json(struct(*))").toLocalIterator():
        print(row[0])
