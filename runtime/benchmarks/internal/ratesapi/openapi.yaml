openapi: 3.0.3
info: {title: Rates, version: "1"}
paths:
  /rate:
    get:
      operationId: getRate
      responses:
        "200":
          description: The current rate.
          content:
            application/json:
              schema: {type: integer}
