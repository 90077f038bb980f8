grammar Sums;
sums: (sum ';')* EOF;
sum: sum ('*' | '/') sum | sum ('+' | '-') sum | NUMBER | '(' sum ')';
NUMBER: [0-9]+;
SPACE: [ \t\r\n]+ -> skip;
