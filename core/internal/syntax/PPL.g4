// OpenSearch's Piped Processing Language.
//
// PPL reserves no word, and `logs-2024.*` is one word where `a-b*c` is five. So lexer.go knows
// only small pieces, and label.go joins them into WORDs and marks keywords by where they
// stand. That leaves nearly every choice here to one token of lookahead, which keeps the first
// parse fast. Rules repeat rather than recurse, so only brackets deepen the parser's stack.
grammar PPL;

tokens {
    // Commands. Those of one shape share a token: STATS is also eventstats, streamstats and timechart.
    SEARCH, BARE, SHOW, DESCRIBE, WHERE, REGEX, FIELDS, RENAME, EVAL, CONVERT, REPLACE, FILLNULL,
    FOREACH, SORT, HEAD, DEDUP, STATS, TOP, CHART, ON_FIELD, TIMEWRAP, TRENDLINE, TOTALS, TRANSPOSE,
    XYSERIES, PARSE, REX, PATTERNS, SPATH, JOIN, LOOKUP, APPEND, UNION, GRAPHLOOKUP, UNKNOWN_COMMAND,
    // Clauses
    EXPLAIN, EXPLAIN_MODE, SOURCE, AS, BY, OVER, FROM, WITH, USING, VALUE, ON, JOIN_KIND, DIRECTION,
    OUTPUT, RESET, START, EDGE, FILTER, SPAN, OPTION,
    // Expressions. MATCHES is like, ilike, contains or regexp; TEMPORAL is date, time or timestamp.
    OR, XOR, AND, NOT, IN, IS, NULL, BETWEEN, MATCHES, EXISTS, CASE, ELSE, CAST, EXTRACT, POSITION,
    INTERVAL, TEMPORAL, FIELD_LIST,
    // Pieces with no space between them, outside expressions.
    WORD,
    // The pieces themselves. ORDER is <, <=, > or >=; DIVIDE is / or %; LINK is --> or <->.
    PIPE, COMMA, DOT, LPAREN, RPAREN, LBRACKET, RBRACKET, EQ, NE, ORDER, PLUS, MINUS, STAR, DIVIDE,
    CARET, ARROW, LINK, NUMBER, NAME, STRING, UNCLOSED, OTHER
}

query     : (EXPLAIN EXPLAIN_MODE?)? pipeline EOF;
pipeline  : PIPE? command (PIPE command?)*;
subsearch : LBRACKET pipeline? RBRACKET;

// A rule each, so that WebAssembly compiles only the code of the commands in use.
command
    : search | bare | show | describe | where | regex | project | rename | eval | convert | replace
    | fillNull | foreach | sort | head | dedup | stats | top | chart | onField | timewrap
    | trendline | totals | transpose | xySeries | parse | rex | patterns | spath | join | lookup
    | appendRows | union | graphLookup
    ;

search      : SEARCH? before=searchAnd? SOURCE EQ dataset after=searchAnd?;
bare        : BARE (option COMMA?)*;
show        : SHOW NAME;
describe    : DESCRIBE tables;
where       : WHERE expr;
regex       : REGEX field op=(EQ | NE) STRING;
project     : FIELDS sign=(PLUS | MINUS)? fields;
rename      : RENAME alias (COMMA? alias)*;
eval        : EVAL assignments;
convert     : CONVERT option* named (COMMA? named)*;
replace     : REPLACE STRING WITH STRING (COMMA STRING WITH STRING)* IN fields;
fillNull    : FILLNULL (WITH sum (IN fields)? | USING assignments | VALUE EQ sum fields?);
foreach     : FOREACH (option | target COMMA?)* LBRACKET EVAL assignments RBRACKET;
sort        : SORT NUMBER? sortKey (COMMA sortKey)*;
head        : HEAD (option | size=NUMBER)? (FROM offset=NUMBER)?;
dedup       : DEDUP NUMBER? option* fields option*;
stats       : STATS (option | restart)* named (COMMA named)* option* (BY keys option*)?;
top         : TOP option* (NUMBER option*)? of=fields option* (BY by=fields option*)?;
chart       : CHART chartOption* named chartOption* (OVER split)? (BY split (COMMA? split)?)?;
onField     : ON_FIELD option* field option* (AS (fields | LPAREN fields RPAREN) option*)?;
timewrap    : TIMEWRAP word option*;
trendline   : TRENDLINE (SORT sortKey)? named (COMMA? named)*;
totals      : TOTALS option* (fields option*)?;
transpose   : TRANSPOSE option* (NUMBER option*)?;
xySeries    : XYSERIES option* field COMMA? field IN words fields option*;
parse       : PARSE operand STRING;
rex         : REX option* STRING option*;
patterns    : PATTERNS operand option* (BY keys option*)?;
spath       : SPATH option* (word option*)?;
join        : JOIN_KIND* JOIN (option COMMA?)* (ON expr | (field COMMA?)*) dataset;
lookup      : LOOKUP word on+=alias (COMMA? on+=alias)* (OUTPUT out+=alias (COMMA? out+=alias)*)?;
appendRows  : APPEND option* subsearch;
union       : UNION option* branch (COMMA? branch)*;
graphLookup : GRAPHLOOKUP word (option | origin | edge | filter)* AS field;

// Parts of commands

option      : OPTION EQ word;
word        : NAME | WORD | NUMBER | STRING;
words       : LPAREN word (COMMA word)* RPAREN;
field       : NAME | WORD;
fields      : field (COMMA? field)*;
alias       : field (AS field)?;
tables      : word (COMMA word)*;
dataset     : (tables | subsearch) (AS field)?;
branch      : (word | subsearch) (AS field)?;
assignments : assignment (COMMA assignment)*;
assignment  : field EQ expr (DOT expr)*;
operand     : NAME (LPAREN (argument (COMMA argument)*)? RPAREN)? | WORD; // a call or a field
named       : operand (AS field)?;
keys        : key (COMMA? key)*;
key         : (bucket | operand) (AS field)?;
bucket      : SPAN LPAREN (field COMMA)? word unit=NAME? RPAREN;
target      : operand | STRING;
sortKey     : sign=(PLUS | MINUS)? (name=NAME (LPAREN field RPAREN)? | name=WORD) DIRECTION?;
restart     : RESET EQ expr;
chartOption : option NUMBER?; // limit=top 3
split       : field chartOption*;
origin      : START EQ signed (COMMA signed)*;
edge        : EDGE EQ field LINK field;
filter      : FILTER EQ LPAREN expr RPAREN;

// Search expressions, in which OR binds tighter than AND

searchAnd : searchOr (AND? searchOr)*;
searchOr  : searchNot (OR searchNot)*;
searchNot : NOT* searchTerm;
searchTerm
    : LPAREN searchAnd RPAREN                                           # searchGroup
    | word                                                              # searchText
    | field comparator (word (LPAREN RPAREN)? | subsearch)              # searchComparison
    | field NOT? IN (words | subsearch)                                 # searchIn
    | LPAREN field (COMMA field)+ RPAREN NOT? IN subsearch              # searchTuple
    | EXISTS subsearch                                                  # searchExists
    | subsearch comparator bound                                        # searchScalar
    ;
comparator : EQ | NE | ORDER;

// These repeat signed and operand. Only here can a ( follow, which would cost every name a deeper look ahead.
bound        : (PLUS | MINUS)* (NUMBER | STRING | boundOperand | group | subquery);
boundOperand : NAME (LPAREN (argument (COMMA argument)*)? RPAREN)? | WORD;

// Expressions. A rule for each level of precedence would give every name and number a chain of nine
// nodes, which are most of a parse's cost. So the builder ranks the operators of expr, and those of sum.

expr      : predicate ((AND | XOR | OR) predicate)*;
predicate : NOT* sum test*;
test      : op=(EQ | NE | ORDER) sum | IS NOT? op=NULL | NOT? (op=MATCHES sum | op=BETWEEN sum AND sum | op=IN (group | subsearch));
sum       : (signed | interval) ((STAR | DIVIDE | PLUS | MINUS) (signed | interval))*;
interval  : INTERVAL signed NAME;
signed    : (PLUS | MINUS)* (NUMBER | TEMPORAL? STRING | operand | group | subquery | caseOf | cast | extract | position | fieldList);
group     : LPAREN expr (COMMA expr)* RPAREN; // also a tuple, or a lambda's parameters
subquery  : EXISTS? subsearch;
caseOf    : CASE LPAREN expr (COMMA expr)* (ELSE otherwise=expr)? RPAREN;
cast      : CAST LPAREN expr AS NAME RPAREN;
extract   : EXTRACT LPAREN NAME FROM expr RPAREN;
position  : POSITION LPAREN sum (IN | COMMA) sum RPAREN;
fieldList : FIELD_LIST boosted (COMMA boosted)* RBRACKET;
argument  : expr (ARROW expr)?;
boosted   : word (CARET? NUMBER)?;
