/** Parses MEANS, MATCHES or USING, and the operand to its right. */
void SemanticInfix(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlOperator op;
}
{
    (
        <MEANS> { op = Syntax.MEANS; }
    |
        <MATCHES> { op = Syntax.MATCHES; }
    |
        <USING> { op = Syntax.USING; }
    |
        <NOT> ( <MEANS> { op = Syntax.NOT_MEANS; } | <MATCHES> { op = Syntax.NOT_MATCHES; } )
    )
    {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(op, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}

/** Parses CLASSIFY(text [BY instruction] INTO label [, label]...), where a label may be a query. */
SqlNode Classify() :
{
    final Span s;
    final List<SqlNode> args = new ArrayList<SqlNode>();
}
{
    <CLASSIFY> { s = span(); }
    <LPAREN>
    AddExpression(args, ExprContext.ACCEPT_SUB_QUERY)
    (
        <BY> AddExpression(args, ExprContext.ACCEPT_SUB_QUERY)
    |
        { args.add(SqlLiteral.createNull(getPos())); }
    )
    <INTO> AddExpression(args, ExprContext.ACCEPT_SUB_QUERY)
    ( <COMMA> AddExpression(args, ExprContext.ACCEPT_SUB_QUERY) )*
    <RPAREN>
    { return Syntax.CLASSIFY.createCall(s.end(this), args); }
}

/** Parses INFER(instruction FROM text [AS type]). */
SqlNode Infer() :
{
    final Span s;
    final List<SqlNode> args = new ArrayList<SqlNode>();
    final SqlDataTypeSpec type;
}
{
    <INFER> { s = span(); }
    <LPAREN>
    AddExpression(args, ExprContext.ACCEPT_SUB_QUERY)
    <FROM> AddExpression(args, ExprContext.ACCEPT_SUB_QUERY)
    [ <AS> type = DataType() { args.add(type); } ]
    <RPAREN>
    { return Syntax.INFER.createCall(s.end(this), args); }
}

/** Parses CLUSTER(text [BY instruction] [INTO count]). */
SqlNode Cluster() :
{
    final Span s;
    final SqlNode text;
    SqlNode instruction;
    SqlNode count;
}
{
    <CLUSTER> {
        s = span();
        instruction = count = SqlLiteral.createNull(getPos());
    }
    <LPAREN>
    text = Expression(ExprContext.ACCEPT_SUB_QUERY)
    [ <BY> instruction = Expression(ExprContext.ACCEPT_SUB_QUERY) ]
    [ <INTO> count = Expression(ExprContext.ACCEPT_SUB_QUERY) ]
    <RPAREN>
    { return Syntax.CLUSTER.createCall(s.end(this), text, instruction, count); }
}

/** Parses SCORE(text BY instruction). */
SqlNode Score() :
{
    final Span s;
    final SqlNode text;
    final SqlNode instruction;
}
{
    <SCORE> { s = span(); }
    <LPAREN>
    text = Expression(ExprContext.ACCEPT_SUB_QUERY)
    <BY> instruction = Expression(ExprContext.ACCEPT_SUB_QUERY)
    <RPAREN>
    { return Syntax.SCORE.createCall(s.end(this), text, instruction); }
}
