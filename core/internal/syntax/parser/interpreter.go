// Package parser is generated from PPL.g4, but for this file.
package parser

import (
	"sync"

	"github.com/antlr4-go/antlr/v4"
)

var readATNOnce = sync.OnceFunc(readATN)

// GetInterpreter serves the few choices that one token does not settle. Most queries meet none,
// so the grammar's automaton is read only now, and not as part of every start.
func (p *PPLParser) GetInterpreter() *antlr.ParserATNSimulator {
	readATNOnce()
	static := &PPLParserStaticData
	interpreter := antlr.NewParserATNSimulator(p, static.atn, static.decisionToDFA, static.PredictionContextCache)
	interpreter.SetPredictionMode(antlr.PredictionModeSLL)
	return interpreter
}
