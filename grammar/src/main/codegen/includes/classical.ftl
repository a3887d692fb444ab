/** Parses an infix operator that Calcite lacks, or binds otherwise than the engine does. */
void ClassicalInfix(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlOperator op;
    final SqlDataTypeSpec type;
}
{
    <DOUBLE_COLON> {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(Syntax.CAST, getPos()));
    }
    type = DataType() { list.add(type); }
|
    (
        <CONCAT> { op = Syntax.CONCAT; }
    |
        <CARET> { op = Syntax.POWER; }
    |
        <JSON_TEXT> { op = Syntax.JSON_TEXT; }
    )
    {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(op, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}

/** Parses a type's name into text, leaving the engine to say whether there is such a type. */
SqlTypeNameSpec EngineTypeName() :
{
    final Span s;
    final StringBuilder name = new StringBuilder();
    int size;
}
{
    ( <IDENTIFIER> | <ROW> ) { s = span(); name.append(Syntax.typeWord(token.image)); }
    (
        LOOKAHEAD(<LPAREN>, { Syntax.typeWord(getToken(0).image).equals("STRUCT") })
        <LPAREN> { name.append('('); }
        AddTypeField(name)
        ( <COMMA> { name.append(", "); } AddTypeField(name) )*
        <RPAREN> { name.append(')'); }
    |
        LOOKAHEAD({ Syntax.continuesType(getToken(0).image, getToken(1).image) })
        ( <IDENTIFIER> | <WITH> ) { name.append(' ').append(Syntax.typeWord(token.image)); }
    |
        LOOKAHEAD(2)
        <LPAREN> size = UnsignedIntLiteral() { name.append('(').append(size); }
        [ <COMMA> size = UnsignedIntLiteral() { name.append(',').append(size); } ]
        <RPAREN> { name.append(')'); }
    |
        LOOKAHEAD(2)
        ( <LBRACKET> <RBRACKET> | <ARRAY> ) { name.append("[]"); }
    )*
    { return Syntax.typeName(name.toString(), s.end(this)); }
}

/** Parses the name and type of one of a ROW's fields. */
void AddTypeField(StringBuilder text) :
{
    final String name;
    final SqlTypeNameSpec type;
}
{
    name = Identifier() type = EngineTypeName()
    { text.append(Syntax.field(name, type)); }
}

/** Parses INTERVAL '7 days', INTERVAL 7 DAY or INTERVAL (n) DAY. */
SqlNode IntervalValue() :
{
    final Span s;
    final SqlNode amount;
    String unit = "";
}
{
    <INTERVAL_PREFIX> { s = span(); }
    (
        amount = StringLiteral()
    |
        amount = UnsignedNumericLiteral()
    |
        <LPAREN> amount = Expression(ExprContext.ACCEPT_SUB_QUERY) <RPAREN>
    )
    [
        LOOKAHEAD({ Syntax.isTimeUnit(getToken(1).image) })
        <IDENTIFIER> { unit = token.image; }
    ]
    {
        return Syntax.INTERVAL.createCall(
            s.end(this), amount, SqlLiteral.createCharString(unit, getPos()));
    }
}

/** Parses DATE '2026-01-31' and its like, which are casts. */
SqlNode TypedValue() :
{
    final Span s;
    final SqlDataTypeSpec type;
    final SqlNode text;
}
{
    <TYPE_PREFIX> {
        s = span();
        type = new SqlDataTypeSpec(Syntax.typeName(Syntax.typeWord(token.image), getPos()), getPos());
    }
    text = StringLiteral()
    { return Syntax.CAST.createCall(s.end(this), text, type); }
}

/** Parses [1, 2, 3]. */
SqlNode ListValue() :
{
    final Span s;
    final List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    <LBRACKET> { s = span(); }
    [
        AddExpression(items, ExprContext.ACCEPT_SUB_QUERY)
        ( <COMMA> AddExpression(items, ExprContext.ACCEPT_SUB_QUERY) )*
    ]
    <RBRACKET>
    { return SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR.createCall(s.end(this), items); }
}
