package syntax

import (
	"slices"

	"ppl-playground/core/internal/syntax/parser"
)

// style says how the text of a command splits into tokens.
type style uint8

const (
	words       style = iota // names, patterns and options
	mixed                    // words, but expressions within parentheses
	expression               // one expression
	assignments              // name=expression, ...
	terms                    // a search expression
)

// command is what is known of a command before it is parsed.
type command struct {
	name    string
	token   int
	style   style
	clauses string // the keywords that it takes, between spaces
	usage   string
}

var commands = []command{
	{"ad", parser.PPLParserBARE, words, "", "ad [option=value ...]"},
	{"addcoltotals", parser.PPLParserTOTALS, words, "", "addcoltotals [field, ...] [label='text'] [labelfield='name']"},
	{"addtotals", parser.PPLParserTOTALS, words, "", "addtotals [field, ...] [row=true] [col=false] [fieldname='name'] [label='text'] [labelfield='name']"},
	{"append", parser.PPLParserAPPEND, words, "", "append [ source=table | ... ]"},
	{"appendcol", parser.PPLParserAPPEND, words, "", "appendcol [override=false] [ command | ... ]"},
	{"appendpipe", parser.PPLParserAPPEND, words, "", "appendpipe [ command | ... ]"},
	{"bin", parser.PPLParserON_FIELD, words, "as", "bin field [span=width | bins=count | minspan=width] [start=n] [end=n] [aligntime=time] [as name]"},
	{"chart", parser.PPLParserCHART, mixed, "as over by", "chart [limit=n] aggregate(field) [over field] [by field]"},
	{"convert", parser.PPLParserCONVERT, mixed, "as", "convert [timeformat='format'] function(field) [as name], ..."},
	{"dedup", parser.PPLParserDEDUP, words, "", "dedup [count] field, ... [keepempty=false] [consecutive=false]"},
	{"describe", parser.PPLParserDESCRIBE, words, "", "describe table"},
	{"eval", parser.PPLParserEVAL, assignments, "", "eval name = expression, ..."},
	{"eventstats", parser.PPLParserSTATS, mixed, "as by", "eventstats aggregate(field) [as name], ... [by field, ...]"},
	{"expand", parser.PPLParserON_FIELD, words, "as", "expand field [as name]"},
	{"fieldformat", parser.PPLParserEVAL, assignments, "", "fieldformat name = ['prefix'.]expression[.'suffix'], ..."},
	{"fields", parser.PPLParserFIELDS, words, "", "fields [+|-] field, ..."},
	{"fillnull", parser.PPLParserFILLNULL, mixed, "with using in", "fillnull with value [in field, ...], fillnull using field = value, ..., or fillnull value=value [field ...]"},
	{"flatten", parser.PPLParserON_FIELD, words, "as", "flatten field [as (name, ...)]"},
	{"foreach", parser.PPLParserFOREACH, mixed, "", "foreach [mode=multifield] field ... [ eval <<FIELD>> = expression ]"},
	{"graphlookup", parser.PPLParserGRAPHLOOKUP, mixed, "as", "graphlookup table start=field edge=from-->to [maxDepth=n] [filter=(condition)] as name"},
	{"grok", parser.PPLParserPARSE, words, "", "grok field '%{PATTERN:name}'"},
	{"head", parser.PPLParserHEAD, words, "from", "head [count] [from offset]"},
	{"join", parser.PPLParserJOIN, mixed, "on where as", "[left] join [left=alias] [right=alias] on condition table, or join [type=left] field, ... table"},
	{"kmeans", parser.PPLParserBARE, words, "", "kmeans [option=value ...]"},
	{"lookup", parser.PPLParserLOOKUP, words, "as replace append output", "lookup table key [as field], ... [replace|append field [as name], ...]"},
	{"makeresults", parser.PPLParserBARE, words, "", "makeresults [count=n] [format=csv|json data='text']"},
	{"ml", parser.PPLParserBARE, words, "", "ml [option=value ...]"},
	{"multisearch", parser.PPLParserUNION, words, "", "multisearch [ search source=table | ... ] [ search source=table | ... ] ..."},
	{"mvcombine", parser.PPLParserON_FIELD, words, "", "mvcombine field"},
	{"mvexpand", parser.PPLParserON_FIELD, words, "", "mvexpand field [limit=n]"},
	{"nomv", parser.PPLParserON_FIELD, words, "", "nomv field"},
	{"parse", parser.PPLParserPARSE, words, "", "parse field '(?<name>pattern)'"},
	{"patterns", parser.PPLParserPATTERNS, mixed, "as by", "patterns field [by field, ...] [method=simple_pattern|brain] [mode=label|aggregation]"},
	{"rare", parser.PPLParserTOP, words, "by", "rare [count] [showcount=true] field, ... [by field, ...]"},
	{"regex", parser.PPLParserREGEX, words, "", "regex field='pattern', or regex field!='pattern'"},
	{"rename", parser.PPLParserRENAME, words, "as", "rename field as name, ..."},
	{"replace", parser.PPLParserREPLACE, words, "with in", "replace 'old' with 'new', ... in field, ..."},
	{"reverse", parser.PPLParserBARE, words, "", "reverse, with nothing after it"},
	{"rex", parser.PPLParserREX, words, "", "rex field=field [mode=sed] '(?<name>pattern)' [max_match=n] [offset_field=name]"},
	{"search", parser.PPLParserSEARCH, terms, "as and or", "[search] source=table [word | 'some words' | field=value ...]"},
	{"show", parser.PPLParserSHOW, words, "", "show datasources"},
	{"sort", parser.PPLParserSORT, words, "asc desc a d", "sort [count] [+|-]field, ..., or sort [count] field [asc|desc], ..."},
	{"spath", parser.PPLParserSPATH, words, "", "spath input=field [output=name] [path]"},
	{"stats", parser.PPLParserSTATS, mixed, "as by", "stats aggregate(field) [as name], ... [by field, ...]"},
	{"streamstats", parser.PPLParserSTATS, mixed, "as by", "streamstats [window=n] [current=true] aggregate(field) [as name], ... [by field, ...]"},
	{"table", parser.PPLParserFIELDS, words, "", "table [+|-] field, ..."},
	{"timechart", parser.PPLParserSTATS, mixed, "as by", "timechart [span=1m] [limit=n] aggregate(field) [by field]"},
	{"timewrap", parser.PPLParserTIMEWRAP, words, "", "timewrap period [align=end|now]"},
	{"top", parser.PPLParserTOP, words, "by", "top [count] [showcount=true] field, ... [by field, ...]"},
	{"transpose", parser.PPLParserTRANSPOSE, words, "", "transpose [count] [column_name='name']"},
	{"trendline", parser.PPLParserTRENDLINE, mixed, "sort as asc desc", "trendline [sort [+|-]field] sma|wma(count, field) [as name] ..."},
	{"union", parser.PPLParserUNION, words, "as", "union [maxout=n] table or [ subsearch ], ..."},
	{"where", parser.PPLParserWHERE, expression, "", "where condition"},
	{"xyseries", parser.PPLParserXYSERIES, words, "in", "xyseries [sep='text'] row_field name_field in ('value', ...) data_field, ..."},
}

// Commands holds the name of every command, in alphabetical order. It leaves out explain,
// which stands before a query and not in its pipeline.
var Commands = commandNames()

func commandNames() []string {
	names := make([]string, len(commands))
	for i, c := range commands {
		names[i] = c.name
	}
	return names
}

// findCommand returns the command with a lower-case name, or nil.
func findCommand(name string) *command {
	if i, ok := slices.BinarySearch(Commands, name); ok {
		return &commands[i]
	}
	return nil
}

// Usage returns a command's syntax in one line, or "" if there is no such command.
func Usage(name string) string {
	if c := findCommand(name); c != nil {
		return c.usage
	}
	return ""
}
