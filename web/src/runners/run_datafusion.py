#!/usr/bin/env python3
"""Runs a PPL query, exported as DataFusion SQL or as Substrait, on Parquet or JSON files."""
import argparse
import codecs
import json
import re
from pathlib import Path

import pyarrow as pa
from datafusion import SessionContext, substrait

TYPES = {
    "boolean": pa.bool_(), "tinyint": pa.int8(), "smallint": pa.int16(), "int": pa.int32(), "bigint": pa.int64(),
    "float": pa.float32(), "double": pa.float64(), "string": pa.string(), "date": pa.date32(), "timestamp": pa.timestamp("us"),
}


def arrow_type(described):
    if isinstance(described, dict):
        return pa.struct({name: arrow_type(member) for name, member in described.items()})
    return pa.list_(arrow_type(described[0])) if isinstance(described, list) else TYPES[described]


def register(context, name, path, columns):
    """Makes a file, or a folder of them, a table whose columns have the types that the query was planned for."""
    name = '"' + name.replace('"', '""') + '"'
    files = [file for file in sorted(path.rglob("[!._]*")) if file.is_file()] or [path]
    suffix = files[0].suffix
    if suffix != ".parquet":
        return context.register_json(name, str(path), schema=pa.schema(arrow_type(columns)), file_extension=suffix)
    # DataFusion would convert an object's members by position, not by name, so nested columns keep their types.
    stored = context.read_parquet(str(path)).schema()
    fields = [stored.field(column).with_type(TYPES[t]) if isinstance(t, str) else stored.field(column) for column, t in columns.items()]
    return context.register_parquet(name, str(path), schema=pa.schema(fields))


def run(context, export, paths):
    """Returns the DataFrame of an export's bytes, given the path of each table."""
    export = export.removeprefix(codecs.BOM_UTF8)
    is_sql, headers = export.startswith(b"--"), re.findall(rb'(?:-- Table ".*": \{.*\}\r?\n)+', export)
    if not headers:
        raise SystemExit("the file has no '-- Table' lines; it must be an export, and if it is SQL, in UTF-8")
    for line in headers[0 if is_sql else -1].splitlines():
        [(name, columns)] = json.loads(b"{" + line.removeprefix(b"-- Table ") + b"}").items()
        if name not in paths or not Path(paths[name]).exists():
            raise SystemExit(f"the query reads the table {name}; add {name}=PATH, with a file or folder that exists")
        register(context, name, Path(paths[name]), columns)
    if is_sql:
        return context.sql(export.decode())
    plan = substrait.Consumer.from_substrait_plan(context, substrait.Serde.deserialize_bytes(export))
    return context.create_dataframe_from_logical_plan(plan)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__ + " It prints a JSON object for each row.")
    parser.add_argument("export", type=Path, help="the SQL or the Substrait plan")
    parser.add_argument("tables", nargs="+", metavar="TABLE=PATH", help="a file or folder: Parquet, or one JSON object a line")
    options = parser.parse_args()
    rows = run(SessionContext(), options.export.read_bytes(), dict(table.partition("=")[::2] for table in options.tables))
    for batch in rows.execute_stream():
        for row in batch.to_pyarrow().to_pylist():
            print(json.dumps(row, default=str))
