// One statement, without its semicolon. It takes what Hive 2, 3 or 4 takes, the forms that Spark SQL adds, and placeholders.
// The builders note each form that only Spark takes: see DialectNotes.
// Client commands and statements that hivetune passes through never get to `statement`: see StatementKinds.
parser grammar HiveQlParser;

options { tokenVocab = HiveQlLexer; }

@header { import dev.hivetune.syntax.tree.*; }

// The rules that a statement may repeat a million times end in fold(), where FoldingParser leaves only `built` of them.
@members { protected void fold(ParserRuleContext finished) {} }

singleStatement : statement EOF ;

statement
    : withClause? (insert | multiInsert | queryBody)                              # data
    | EXPLAIN explainOption* statement                                            # explain
    | LOAD DATA LOCAL? INPATH string OVERWRITE? INTO TABLE tableName partitionSpec?
      (INPUTFORMAT string SERDE string)?                                          # load
    | USE anyName                                                                 # use
    | CREATE (DATABASE | SCHEMA) ifNotExists? anyName comment? location?
      (MANAGEDLOCATION string)? (WITH DBPROPERTIES properties)?                   # createDatabase
    | DROP (DATABASE | SCHEMA) ifExists? anyName (RESTRICT | CASCADE)?            # dropDatabase
    | CREATE TEMPORARY? TRANSACTIONAL? (EXTERNAL | MANAGED)? TABLE ifNotExists? tableName
      (LIKE like=tableName | '(' tableElement (',' tableElement)* ')')?
      provider? tableClause* (AS? query)?                                         # createTable
    | (CREATE (OR REPLACE)? (GLOBAL? lifetime=(TEMPORARY | TEMP))? | ALTER) VIEW ifNotExists? tableName
      ('(' viewColumn (',' viewColumn)* ')')? comment? (PARTITIONED ON nameList)?
      (TBLPROPERTIES properties)? AS? query                                       # createView
    | CACHE LAZY? TABLE tableName sourceOptions? (AS? query)?                     # cache
    | (UNCACHE TABLE ifExists? tableName | CLEAR CACHE | REFRESH (TABLE | FUNCTION)? (tableName | string)) # uncache
    | DROP (TABLE | VIEW) ifExists? tableName PURGE? replication?                 # dropTable
    | TRUNCATE TABLE? tableName partitionSpec? (COLUMNS nameList)? FORCE?         # truncate
    | ALTER (TABLE | VIEW) tableName partitionSpec? alteration                    # alterTable
    | CREATE TEMPORARY? FUNCTION tableName AS string (USING resource (',' resource)*)? # createFunction
    | CREATE TEMPORARY MACRO anyName '(' (columnDefinition (',' columnDefinition)*)? ')' expression # createMacro
    | DROP TEMPORARY? (FUNCTION | MACRO) ifExists? tableName                      # dropFunction
    ;

explainOption : WORD | EXTENDED | FORMATTED | ANALYZE ;

// The statements that are passed through, as far as the embedded engine runs them. Only it asks for this rule.
singleUtility : utility EOF ;

utility
    : SHOW kind=(DATABASES | SCHEMAS | FUNCTIONS) showPattern?                    # showNames
    | SHOW kind=(TABLES | VIEWS) ((FROM | IN) database=anyName)? showPattern?     # showNames
    | SHOW COLUMNS (FROM | IN) tableName ((FROM | IN) database=anyName)? showPattern? # showColumns
    | SHOW PARTITIONS tableName partitionSpec?                                    # showPartitions
    | SHOW TBLPROPERTIES tableName ('(' string ')')?                              # showProperties
    | SHOW CREATE TABLE tableName                                                 # showCreateTable
    | (DESC | DESCRIBE) (DATABASE | SCHEMA) EXTENDED? anyName                     # describeDatabase
    | (DESC | DESCRIBE) FUNCTION EXTENDED? (string | tableName | .)               # describeFunction
    | (DESC | DESCRIBE) detail=(EXTENDED | FORMATTED)? tableName partitionSpec? anyName? # describeTable
    | MSCK REPAIR? TABLE tableName ((ADD | DROP | SYNC) PARTITIONS)?              # checkPartitions
    | ANALYZE TABLE tableName partitionSpec? COMPUTE STATISTICS .*?               # analyze
    | ALTER (DATABASE | SCHEMA) anyName SET (DBPROPERTIES properties | location)  # alterDatabase
    ;

showPattern : LIKE? (string | bareAlias) ;

// Inserts

insert : destination withClause? queryBody ;

multiInsert : fromClause (insertBranch | fromFirstSelect branch) branch* ;

branch : insertBranch | fromFirstSelect ;

insertBranch : destination fromFirstSelect ;

destination
    : INSERT OVERWRITE TABLE? tableName partitionSpec? ifNotExists? nameList?     # tableDestination
    | INSERT INTO TABLE? tableName partitionSpec? nameList?                       # tableDestination
    | INSERT OVERWRITE LOCAL? DIRECTORY string (provider sourceOptions? | rowFormat? fileFormat?) # directoryDestination
    ;

partitionSpec : PARTITION '(' partitionValue (',' partitionValue)* ')' ;

partitionValue : anyName (operator=('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | LIKE) value)? ;

// Queries

query : withClause? queryBody ;

withClause : WITH cte (',' cte)* ;

cte locals [Query.Cte built] @after { fold($ctx); }
    : identifier nameList? AS? '(' query ')'
    ;

// Hive gives UNION, INTERSECT and EXCEPT one precedence, from left to right.
queryBody : queryTerm setStep* arrangement ;

setStep locals [Query.SetOperation.Step built] @after { fold($ctx); }
    : operator=(UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? queryTerm
    ;

queryTerm
    : selectClause fromClause? selectFilters                                      # selectTerm
    | fromClause fromFirstSelect                                                  # fromFirstTerm
    | values                                                                      # valuesTerm
    | '(' query ')'                                                               # parenthesizedTerm
    ;

fromFirstSelect : selectClause lateralView* selectFilters arrangement ;

selectFilters : whereClause? groupByClause? havingClause? windowClause? qualifyClause? ;

values : VALUES valuesRow (',' valuesRow)* ;

valuesRow locals [List<Select.Item> built] @after { fold($ctx); }
    : '(' selectItem AS? (',' selectItem AS?)* ')'
    ;

selectClause
    : SELECT HINT? TRANSFORM '(' argument (',' argument)* ')' script              # transformClause
    | (MAP | REDUCE) argument (',' argument)* script                              # transformClause
    | SELECT HINT* (ALL | DISTINCT)? selectItem (',' selectItem)*                 # listClause
    ;

script
    : rowFormat? (RECORDWRITER string)? USING command=string
      (AS ('(' scriptColumn (',' scriptColumn)* ')' | scriptColumn (',' scriptColumn)*))?
      rowFormat? (RECORDREADER string)?
    ;

scriptColumn : identifier type? ;

selectItem : star | expression (AS anyName | AS nameList | bareAlias | sparkAlias)? ;

// Hive takes these only after AS.
sparkAlias : ALL | CHARSET | END | GROUP | MAP | ORDER | PARTITION | TABLE | VALUES | WINDOW ;

star : (identifier '.' (anyName '.')?)? '*' ;

fromClause : FROM (joinChain | UNIQUEJOIN uniqueJoinSource (',' uniqueJoinSource)+) ;

uniqueJoinSource : PRESERVE? tableName bareAlias? '(' expression (',' expression)* ')' ;

joinChain : joinOperand joinStep* ;

joinStep : joinKind joinOperand ((ON expression | USING nameList) lateralView*)? | pivot ;

pivot
    : PIVOT '(' selectItem (',' selectItem)* FOR (identifier | nameList) IN '(' selectItem (',' selectItem)* ')' ')'
    | UNPIVOT (WORD NULLS)? '(' (identifier | nameList) FOR identifier IN '(' selectItem (',' selectItem)* ')' ')'
      tableAlias?
    ;

joinKind : ',' | (INNER | CROSS | LEFT? (SEMI | ANTI) | (LEFT | RIGHT | FULL) OUTER?)? JOIN ;

joinOperand : source lateralView* ;

source
    : identifier '(' ON source windowPartitioning (tableArgument (',' tableArgument)*)? ')' bareAlias? # functionSource
    | tableName ('.' metadata=anyName)? properties? sample? asOf? tableAlias?     # tableSource
    | TABLE '(' values ')' tableAlias nameList?                                   # valuesSource
    | values (tableAlias nameList?)?                                              # valuesSource
    | '(' query ')' (tableAlias nameList?)?                                       # querySource
    | '(' joinChain ')'                                                           # parenthesizedSource
    | WORD '(' expression (',' expression)* ')' (tableAlias nameList?)?           # generatorSource
    | RANGE '(' expression (',' expression)* ')' (tableAlias nameList?)?          # generatorSource
    ;

tableArgument : identifier '(' expression ')' ;

tableAlias : AS anyName | bareAlias ;

sample
    : TABLESAMPLE '(' BUCKET count OUT OF count (ON expression (',' expression)*)? ')'
    | TABLESAMPLE '(' (count (PERCENT | ROWS) | WORD) ')'
    ;

asOf : FOR (SYSTEM_TIME | SYSTEM_VERSION) AS OF expression ;

lateralView
    : ','? LATERAL VIEW OUTER? call identifier (AS anyName (',' identifier)*)?
    | LATERAL VIEW OUTER? call (AS | table=identifier) column=bareAlias (',' identifier)*
    | ','? LATERAL TABLE '(' values ')' AS? identifier nameList?
    ;

whereClause : WHERE expression ;

groupByClause
    : GROUP BY '(' ')'
    | GROUP BY kind=(ROLLUP | CUBE) '(' expression (',' expression)* ')'
    | GROUP BY groupingSets
    | GROUP BY expression (',' expression)* (WITH kind=(ROLLUP | CUBE))? groupingSets?
    ;

groupingSets : GROUPING SETS '(' groupingSet (',' groupingSet)* ')' ;

groupingSet : '(' (',' expression)* ')' | single=expression ;

havingClause : HAVING expression ;

qualifyClause : QUALIFY expression ;

windowClause : WINDOW identifier AS window (',' identifier AS window)* ;

window : identifier | '(' bareAlias? windowPartitioning frame? ')' ;

windowPartitioning
    : ((PARTITION | DISTRIBUTE) BY expressions)? ((ORDER | SORT) BY sortKeys)?
    | CLUSTER BY expressions
    ;

frame : unit=(ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound) ;

frameBound : CURRENT ROW | (UNBOUNDED | count | INTERVAL amount=(NUMBER | STRING) intervalUnit) (PRECEDING | FOLLOWING) ;

arrangement
    : (ORDER BY order=sortKeys)? (CLUSTER BY cluster=expressions)? (DISTRIBUTE BY distribute=expressions)?
      (SORT BY sort=sortKeys)? limitClause?
    ;

expressions : expression (',' expression)* ;

sortKeys : sortKey (',' sortKey)* | '(' sortKey (',' sortKey)* ')' ;

sortKey : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

limitClause : LIMIT (ALL | offset=count ',' rows=count | rows=count (OFFSET offset=count)?) ;

count : NUMBER | PLACEHOLDER ;

// Expressions. AND and OR are lists, so that a chain of thousands needs no deep recursion.

expression locals [Expression built] @after { fold($ctx); }
    : conjunction (OR conjunction)*
    ;

conjunction : negation (AND negation)* ;

negation locals [Expression built] @after { fold($ctx); }
    : not* comparison equalityStep*
    ;

not : NOT | '!' ;

equalityStep
    : operator=('=' | '==' | '<=>' | '<>' | '!=') (quantified | comparison)
    | IS not? (DISTINCT FROM comparison | truth=(NULL | TRUE | FALSE | UNKNOWN))
    ;

comparison : EXISTS '(' query ')' | value comparisonStep? ;

comparisonStep
    : operator=('<' | '<=' | '>' | '>=') (quantified | value)                     # order
    | not? LIKE quantifier=(ANY | ALL) '(' expressions ')'                        # likeList
    | not? operator=(LIKE | ILIKE | RLIKE | REGEXP) value (ESCAPE escape=STRING)? # match
    | not? BETWEEN value AND value                                                # between
    | not? IN '(' (query | expressions) ')'                                       # in
    ;

quantified : quantifier=(ALL | ANY | SOME) '(' query ')' ;

value
    : primary                                                                     # atom
    | value '[' expression ']'                                                    # index
    | value '.' (anyName | FROM)                                                  # field
    | value '::' type                                                             # colonCast
    | operator=('+' | '-' | '~') value                                            # unary
    | value operator='^' value                                                    # binary
    | value operator=('*' | '/' | '%' | DIV) value                                # binary
    | value operator=('+' | '-') value                                            # binary
    | value operator='||' value                                                   # binary
    | value operator='&' value                                                    # binary
    | value operator='|' value                                                    # binary
    ;

primary
    : (NUMBER | STRING) intervalUnit                                              # bareInterval
    | '(' (NUMBER | STRING) ')' intervalUnit                                      # bareInterval
    | INTERVAL (NUMBER | STRING | PLACEHOLDER | '(' expression ')') intervalUnit  # interval
    | INTERVAL (NUMBER | STRING) intervalUnit ((NUMBER | STRING) intervalUnit)+   # compoundInterval
    | INTERVAL STRING                                                             # textInterval
    | '.'? NUMBER                                                                 # number
    | string                                                                      # text
    | CHARSET (STRING | WORD)                                                     # encodedText
    | kind=(DATE | TIMESTAMP | TIMESTAMPLOCALTZ) STRING                           # typedText
    | token=(NULL | TRUE | FALSE)                                                 # constant
    | CASE operand=expression? (WHEN when+=expression THEN then+=expression)+ (ELSE otherwise=expression)? END # case
    | (CAST | TRY_CAST) '(' expression AS type (FORMAT string)? ')'               # cast
    | EXTRACT '(' anyName FROM expression ')'                                     # extract
    | FLOOR '(' expression TO anyName ')'                                         # floorTo
    | TRIM '(' side=(LEADING | TRAILING | BOTH)? characters=expression? FROM subject=expression ')' # trimFrom
    | SUBSTRING '(' value FROM value (FOR value)? ')'                             # wordedCall
    | POSITION '(' value IN value ')'                                             # wordedCall
    | call                                                                        # function
    | token=(CURRENT_DATE | CURRENT_TIMESTAMP)                                    # clock
    | PLACEHOLDER                                                                 # placeholder
    | identifier                                                                  # column
    | '(' expression (',' expression)* ')'                                        # parenthesized
    | '(' query ')'                                                               # subquery
    ;

call
    : (database=identifier '.')? functionName '(' (DISTINCT | ALL)? (argument (',' argument)*)? nullTreatment? ')'
      (WITHIN GROUP '(' ORDER BY sortKeys ')')? (FILTER '(' WHERE filter=expression ')')? nullTreatment? (OVER window)?
    ;

functionName : identifier | CURRENT_DATE | CURRENT_TIMESTAMP | EXISTS ;

argument : star | lambda | expression ;

lambda : (identifier | '(' identifier (',' identifier)* ')') '->' expression ;

nullTreatment : (IGNORE | RESPECT) NULLS ;

intervalUnit : YEAR TO MONTH | DAY TO SECOND | YEAR | MONTH | WEEK | DAY | HOUR | MINUTE | SECOND ;

string : STRING+ ;

// Table definitions

// In Hive's order. Spark takes any.
tableClause
    : comment | partitioning | bucketing | skew | rowFormat | fileFormat | location | TBLPROPERTIES properties
    | sourceOptions
    ;

provider : USING anyName ('.' anyName)* ;

sourceOptions : OPTIONS '(' sourceOption (',' sourceOption)* ')' ;

sourceOption : (string | anyName ('.' anyName)*) '='? (string | NUMBER | TRUE | FALSE) ;

tableElement : tableConstraint | columnDefinition ;

columnDefinition : anyName type NULL? columnConstraint* comment? ;

columnConstraint
    : (CONSTRAINT anyName)?
      (NOT NULL | PRIMARY KEY | UNIQUE | REFERENCES tableName nameList | DEFAULT value | CHECK expression)
      constraintOption*
    ;

tableConstraint
    : (CONSTRAINT anyName)?
      (PRIMARY KEY own=nameList | UNIQUE own=nameList | CHECK '(' expression ')'
        | FOREIGN KEY own=nameList REFERENCES tableName referenced=nameList)
      constraintOption*
    ;

constraintOption : ENABLE | DISABLE | VALIDATE | NOVALIDATE | RELY | NORELY | NOT? ENFORCED ;

type
    : ARRAY '<' type '>'                                                          # arrayType
    | MAP '<' type ',' type '>'                                                   # mapType
    | STRUCT '<' structField (',' structField)* '>'                               # structType
    | UNIONTYPE '<' type (',' type)* '>'                                          # unionType
    | TIMESTAMP WITH LOCAL TIME ZONE                                              # zonedType
    | (WORD | PLACEHOLDER | DATE | TIMESTAMP | TIMESTAMPLOCALTZ) PRECISION? ('(' count (',' count)? ')')? # primitiveType
    ;

structField : anyName ':'? type comment? ;

viewColumn : anyName comment? ;

comment : COMMENT string ;

location : LOCATION string ;

partitioning
    : PARTITIONED BY SPEC '(' expressions ')'
    | PARTITIONED BY ('(' columnDefinition (',' columnDefinition)* ')' | nameList)
    ;

bucketing : CLUSTERED BY nameList (SORTED BY '(' sortKey (',' sortKey)* ')')? INTO count BUCKETS ;

skew : SKEWED BY nameList ON '(' expressions ')' (STORED AS DIRECTORIES)? ;

rowFormat
    : ROW FORMAT SERDE serde=string (WITH SERDEPROPERTIES properties)?
    | ROW FORMAT DELIMITED (FIELDS TERMINATED BY fields=string (ESCAPED BY escape=string)?)?
      (COLLECTION ITEMS TERMINATED BY items=string)? (MAP KEYS TERMINATED BY keys=string)?
      (LINES TERMINATED BY lines=string)? (NULL DEFINED AS nulls=string)?
    ;

fileFormat
    : STORED AS formatName
    | STORED BY (string | anyName) (WITH SERDEPROPERTIES properties)? (STORED AS formatName)?
    ;

formatName
    : INPUTFORMAT input=string OUTPUTFORMAT output=string (SERDE serde=string)? (INPUTDRIVER string OUTPUTDRIVER string)?
    | anyName
    ;

properties : '(' property (',' property)* ')' ;

property : key=string ('=' text=string)? ;

resource : anyName string ;

alteration
    : RENAME TO partitionSpec                                                     # renamePartition
    | RENAME TO tableName                                                         # renameTable
    | (ADD | REPLACE) COLUMNS '(' columnDefinition (',' columnDefinition)* ')' (RESTRICT | CASCADE)? # addColumns
    | CHANGE COLUMN? old=anyName columnDefinition (FIRST | AFTER after=anyName)? (RESTRICT | CASCADE)? # changeColumn
    | ADD ifNotExists? newPartition+                                              # addPartitions
    | DROP ifExists? partitionSpec (',' partitionSpec)* (IGNORE PROTECTION)? PURGE? replication? # dropPartitions
    | ADD tableConstraint                                                         # addConstraint
    | (SET | UNSET) (TBLPROPERTIES | SERDEPROPERTIES) ifExists? properties        # setProperties
    | SET SERDE string (WITH SERDEPROPERTIES properties)?                         # setSerde
    | SET FILEFORMAT formatName                                                   # setFileFormat
    | SET location                                                                # setLocation
    | PARTITION COLUMN '(' columnDefinition ')'                                   # retypePartitionColumn
    | (bucketing | NOT CLUSTERED)                                                 # setBuckets
    | (INTO count BUCKETS | NOT SORTED)                                           # adjustBuckets
    | EXCHANGE partitionSpec WITH TABLE tableName                                 # exchangePartition
    | otherAlteration .*?                                                         # other
    ;

otherAlteration
    : ARCHIVE | UNARCHIVE | TOUCH | COMPACT | CONCATENATE | EXCHANGE | RECOVER | EXECUTE | CONVERT | ENABLE | DISABLE
    | CLUSTERED | SKEWED | NOT | INTO | UPDATE | CREATE | SET (OWNER | SKEWED | PARTITION) | DROP (CONSTRAINT | WORD)
    ;

newPartition locals [Alteration.NewPartition built] @after { fold($ctx); }
    : partitionSpec location?
    ;

replication : FOR WORD+ '(' string ')' ;

ifExists : IF EXISTS ;

ifNotExists : IF NOT EXISTS ;

// Names

tableName : identifier ('.' anyName)? ;

nameList : '(' anyName (',' anyName)* ')' ;

// An alias without AS. It cannot be a word that might go on with the statement.
bareAlias : WORD | QUOTED_NAME | PLACEHOLDER | TEMPLATE | nonReserved ;

// A column, table or function. Hive up to 2.2 could be told not to reserve the words in clauseWord.
identifier : WORD | QUOTED_NAME | PLACEHOLDER | TEMPLATE | nonReserved | clauseWord | CHARSET | END ;

// A name where nothing else can stand: after a dot, after AS, or in a definition.
anyName : WORD | QUOTED_NAME | PLACEHOLDER | TEMPLATE | CHARSET | nonReserved | clauseWord | reserved ;

reserved
    : ALL | AND | AS | BETWEEN | CASE | CURRENT_DATE | CURRENT_TIMESTAMP | DISTINCT | DIV | ELSE | END | EXISTS | FALSE
    | IN | IS | NULL | OR | THEN | TRUE | WHEN
    ;

clauseWord
    : BY | CROSS | EXCEPT | FOR | FULL | GROUP | INNER | INSERT | INTERSECT | INTO | LATERAL | LEFT | LIKE | MAP | MINUS
    | ORDER | OUTER | PARTITION | REDUCE | REGEXP | RIGHT | RLIKE | TABLE | UNION | USING | VALUES | WINDOW | WITH
    ;

nonReserved
    : ADD | AFTER | ALTER | ANALYZE | ANTI | ANY | ARCHIVE | ARRAY | ASC | BOTH | BUCKET | BUCKETS | CACHE | CASCADE
    | CAST | CHANGE | CHECK | CLEAR | CLUSTER | CLUSTERED | COLLECTION | COLUMN | COLUMNS | COMMENT | COMPACT | COMPUTE
    | CONCATENATE | CONSTRAINT | CONVERT | CREATE | CUBE | CURRENT | DATA | DATABASE | DATABASES | DATE | DAY
    | DBPROPERTIES | DEFAULT | DEFINED | DELIMITED | DESC | DESCRIBE | DIRECTORIES | DIRECTORY | DISABLE | DISTRIBUTE
    | DROP | ENABLE | ENFORCED | ESCAPE | ESCAPED | EXCHANGE | EXECUTE | EXPLAIN | EXTENDED | EXTERNAL | EXTRACT
    | FIELDS | FILEFORMAT | FILTER | FIRST | FLOOR | FOLLOWING | FORCE | FOREIGN | FORMAT | FORMATTED | FUNCTION
    | FUNCTIONS | GLOBAL | GROUPING | HOUR | IF | IGNORE | ILIKE | INPATH | INPUTDRIVER | INPUTFORMAT | INTERVAL | ITEMS
    | KEY | KEYS | LAST | LAZY | LEADING | LIMIT | LINES | LOAD | LOCAL | LOCATION | MACRO | MANAGED | MANAGEDLOCATION
    | MINUTE | MONTH | MSCK | NORELY | NOVALIDATE | NULLS | OF | OFFSET | OPTIONS | OUT | OUTPUTDRIVER | OUTPUTFORMAT
    | OVER | OVERWRITE | OWNER | PARTITIONED | PARTITIONS | PERCENT | PIVOT | POSITION | PRECEDING | PRECISION
    | PRESERVE | PRIMARY | PROTECTION | PURGE | QUALIFY | RANGE | RECORDREADER | RECORDWRITER | RECOVER | REFERENCES
    | REFRESH | RELY | RENAME | REPAIR | REPLACE | RESPECT | RESTRICT | ROLLUP | ROW | ROWS | SCHEMA | SCHEMAS | SECOND
    | SEMI | SERDE | SERDEPROPERTIES | SET | SETS | SHOW | SKEWED | SOME | SORT | SORTED | SPEC | STATISTICS | STORED
    | STRUCT | SUBSTRING | SYNC | SYSTEM_TIME | SYSTEM_VERSION | TABLES | TBLPROPERTIES | TEMP | TEMPORARY | TERMINATED
    | TIME | TIMESTAMP | TIMESTAMPLOCALTZ | TO | TOUCH | TRAILING | TRANSACTIONAL | TRANSFORM | TRIM | TRUNCATE
    | TRY_CAST | UNARCHIVE | UNBOUNDED | UNCACHE | UNIONTYPE | UNIQUE | UNKNOWN | UNPIVOT | UNSET | UPDATE | USE
    | VALIDATE | VIEW | VIEWS | WEEK | WITHIN | YEAR | ZONE
    ;
