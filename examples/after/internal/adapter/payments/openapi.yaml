openapi: 3.0.3
info:
  title: Payments
  version: "1"
paths:
  /charges:
    post:
      operationId: createCharge
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewCharge"}
      responses:
        "201":
          description: The charge was decided, now or by an earlier request with this key.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Charge"}
        "409":
          description: The key was used for a different request.
  /receipts:
    post:
      operationId: sendReceipt
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewReceipt"}
      responses:
        "201":
          description: The receipt was sent, now or by an earlier request with this key.
        "409":
          description: The key was used for a different request.
  /rates/{currency}:
    get:
      operationId: getRate
      parameters:
        - name: currency
          in: path
          required: true
          schema: {type: string}
      responses:
        "200":
          description: The exchange rate.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rate"}
        "404":
          description: The currency is not traded.
components:
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      schema: {type: string}
  schemas:
    NewCharge:
      type: object
      required: [orderId, customerId, amountCents]
      properties:
        orderId: {type: string}
        customerId: {type: string}
        amountCents: {type: integer, format: int64}
    Charge:
      type: object
      required: [id, status]
      properties:
        id: {type: string}
        status: {type: string, enum: [paid, declined]}
    NewReceipt:
      type: object
      required: [orderId, email]
      properties:
        orderId: {type: string}
        email: {type: string}
    Rate:
      type: object
      required: [perEuro]
      properties:
        perEuro: {type: number, format: double}
