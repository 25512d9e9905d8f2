lexer grammar HiveQlLexer;

// Keywords. Each is lexed as a WORD and then looked up by this name (see Lexer), which keeps the automaton small.
tokens {
    ADD, AFTER, ALL, ALTER, ANALYZE, AND, ANTI, ANY, ARCHIVE, ARRAY, AS, ASC, BETWEEN, BOTH, BUCKET, BUCKETS, BY, CACHE,
    CASCADE, CASE, CAST, CHANGE, CHECK, CLEAR, CLUSTER, CLUSTERED, COLLECTION, COLUMN, COLUMNS, COMMENT, COMPACT,
    COMPUTE, CONCATENATE, CONSTRAINT, CONVERT, CREATE, CROSS, CUBE, CURRENT, CURRENT_DATE, CURRENT_TIMESTAMP, DATA,
    DATABASE, DATABASES, DATE, DAY, DBPROPERTIES, DEFAULT, DEFINED, DELIMITED, DESC, DESCRIBE, DIRECTORIES, DIRECTORY,
    DISABLE, DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, ENABLE, END, ENFORCED, ESCAPE, ESCAPED, EXCEPT, EXCHANGE, EXECUTE,
    EXISTS, EXPLAIN, EXTENDED, EXTERNAL, EXTRACT, FALSE, FIELDS, FILEFORMAT, FILTER, FIRST, FLOOR, FOLLOWING, FOR,
    FORCE, FOREIGN, FORMAT, FORMATTED, FROM, FULL, FUNCTION, FUNCTIONS, GLOBAL, GROUP, GROUPING, HAVING, HOUR, IF,
    IGNORE, ILIKE, IN, INNER, INPATH, INPUTDRIVER, INPUTFORMAT, INSERT, INTERSECT, INTERVAL, INTO, IS, ITEMS, JOIN, KEY,
    KEYS, LAST, LATERAL, LAZY, LEADING, LEFT, LIKE, LIMIT, LINES, LOAD, LOCAL, LOCATION, MACRO, MANAGED,
    MANAGEDLOCATION, MAP, MINUS, MINUTE, MONTH, MSCK, NORELY, NOT, NOVALIDATE, NULL, NULLS, OF, OFFSET, ON, OPTIONS, OR,
    ORDER, OUT, OUTER, OUTPUTDRIVER, OUTPUTFORMAT, OVER, OVERWRITE, OWNER, PARTITION, PARTITIONED, PARTITIONS, PERCENT,
    PIVOT, POSITION, PRECEDING, PRECISION, PRESERVE, PRIMARY, PROTECTION, PURGE, QUALIFY, RANGE, RECORDREADER,
    RECORDWRITER, RECOVER, REDUCE, REFERENCES, REFRESH, REGEXP, RELY, RENAME, REPAIR, REPLACE, RESPECT, RESTRICT, RIGHT,
    RLIKE, ROLLUP, ROW, ROWS, SCHEMA, SCHEMAS, SECOND, SELECT, SEMI, SERDE, SERDEPROPERTIES, SET, SETS, SHOW, SKEWED,
    SOME, SORT, SORTED, SPEC, STATISTICS, STORED, STRUCT, SUBSTRING, SYNC, SYSTEM_TIME, SYSTEM_VERSION, TABLE, TABLES,
    TABLESAMPLE, TBLPROPERTIES, TEMP, TEMPORARY, TERMINATED, THEN, TIME, TIMESTAMP, TIMESTAMPLOCALTZ, TO, TOUCH,
    TRAILING, TRANSACTIONAL, TRANSFORM, TRIM, TRUE, TRUNCATE, TRY_CAST, UNARCHIVE, UNBOUNDED, UNCACHE, UNION, UNIONTYPE,
    UNIQUE, UNIQUEJOIN, UNKNOWN, UNPIVOT, UNSET, UPDATE, USE, USING, VALIDATE, VALUES, VIEW, VIEWS, WEEK, WHEN, WHERE,
    WINDOW, WITH, WITHIN, YEAR, ZONE
}

LEFT_PAREN : '(' ;
RIGHT_PAREN : ')' ;
LEFT_BRACKET : '[' ;
RIGHT_BRACKET : ']' ;
COMMA : ',' ;
DOT : '.' ;
COLON : ':' ;
SEMICOLON : ';' ;
EQUAL : '=' ;
DOUBLE_EQUAL : '==' ;
NULL_SAFE_EQUAL : '<=>' ;
NOT_EQUAL : '<>' ;
BANG_EQUAL : '!=' ;
LESS : '<' ;
LESS_OR_EQUAL : '<=' ;
GREATER : '>' ;
GREATER_OR_EQUAL : '>=' ;
PLUS_SIGN : '+' ;
MINUS_SIGN : '-' ;
STAR_SIGN : '*' ;
SLASH : '/' ;
PERCENT_SIGN : '%' ;
AMPERSAND : '&' ;
PIPE : '|' ;
DOUBLE_PIPE : '||' ;
CARET : '^' ;
TILDE : '~' ;
ARROW : '->' ;
DOUBLE_COLON : '::' ;
BANG : '!' ;

// As in Hive, a name may start with a digit, and a number may not start with a dot.
NUMBER : DIGIT+ [lLsSyY] | DIGIT+ ('.' DIGIT*)? ([eE] [+-]? DIGIT+)? ([bB]? [dD])? ;

// Quoted pieces that touch are one token, so 'it''s' is the three letters its.
STRING : ('\'' (TEMPLATE_CALL | '\\' . | ~['\\])* '\'' | '"' (TEMPLATE_CALL | '\\' . | ~["\\])* '"')+ ;

QUOTED_NAME : '`' ('``' | ~'`')* '`' ;

WORD : (LETTER | DIGIT) NAME_PART* ;

CHARSET : '_' (NAME_PART | '-')+ ;

PLACEHOLDER : VARIABLE ;

// A name with a placeholder inside: tmp_${day}.
TEMPLATE : NAME_PART* VARIABLE (NAME_PART | VARIABLE)* ;

// A template engine's own statement or comment. No rule of the parser takes it.
TAG : '{%' ~[{}]* '%}' | '{#' ~[{}]* '#}' ;

HINT : '/*+' .*? '*/' ;

// Lexer extends it over the comments nested in it.
BLOCK_COMMENT : '/*' .*? '*/' -> channel(HIDDEN) ;

LINE_COMMENT : '--' ~[\r\n]* -> channel(HIDDEN) ;

SPACE : [ \t\r\n\f]+ -> skip ;

// Every other character reaches the parser, which reports it with its position.
STRAY : . ;

fragment DIGIT : [0-9] ;

// ScriptText shows every letter beyond ASCII as U+007F.
fragment LETTER : [a-zA-Z\u007F] ;

fragment NAME_PART : LETTER | DIGIT | '_' ;

// Variables nest three deep. With recursion, the automaton could grow as large as its input.
fragment VARIABLE
    : '${' (VARIABLE_PART | '${' (VARIABLE_PART | '${' VARIABLE_PART+ '}')+ '}')+ '}'
    | '$[' ~[\]\r\n;]+ ']'
    | '{{' ~[{}\r\n]+ '}}'
    | '{' [a-zA-Z_] [a-zA-Z0-9_]* '}'
    | '!{' [a-zA-Z_] [a-zA-Z0-9_.]* '}'
    ;

fragment VARIABLE_PART : ~[{}\r\n;] ;

// Inside a string, a template's call may use the string's own quotes: '{{ macros.ds_format(ds, '%Y', '%y') }}'.
fragment TEMPLATE_CALL
    : '{{' [-+]? ' '* (QUOTING_EXPRESSION | '(' ~[{}\r\n]*) '}}'
    | '{%' [-+]? ' '* ('if' | 'elif') ' ' QUOTING_EXPRESSION '%}'
    | '${' QUOTING_EXPRESSION '}'
    ;

// Its first quote stands in brackets or after an operator. That tells it from the two strings of concat('{{ a', b, '}}').
fragment QUOTING_EXPRESSION : [a-zA-Z_] ~[{}'"\r\n]* ([([] | TEMPLATE_OPERATOR ' '* ['"]) ~[{}\r\n]* ;

fragment TEMPLATE_OPERATOR : ' ' ('if' | 'else' | 'or' | 'and' | 'in' | 'eq' | 'ne' | [~+?:]) | '==' | '!=' ;
