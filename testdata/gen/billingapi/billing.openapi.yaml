openapi: 3.0.3
info: {title: Billing, version: "1"}
paths:
  /invoices:
    post:
      operationId: createInvoice
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewInvoice"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Invoice"}}}}
  /invoices/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getInvoice
      responses:
        "200": {description: Found, content: {application/json: {schema: {$ref: "#/components/schemas/Invoice"}}}}
        "404": {description: Missing, content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
    put:
      operationId: replaceInvoice
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewInvoice"}}}}
      responses:
        "200": {description: Replaced, content: {application/json: {schema: {$ref: "#/components/schemas/Invoice"}}}}
    patch:
      operationId: updateInvoice
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/InvoicePatch"}}}}
      responses:
        "200": {description: Updated, content: {application/json: {schema: {$ref: "#/components/schemas/Invoice"}}}}
    delete:
      operationId: deleteInvoice
      responses:
        "204": {description: Deleted}
  /invoices/{id}/send:
    post:
      operationId: sendInvoice
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "202": {description: Queued}
  /credits:
    post:
      operationId: createCredit
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewCredit"}}}}
      responses:
        "204": {description: Credited}
  /health:
    get:
      operationId: getHealth
      responses:
        "204": {description: Up}
components:
  schemas:
    InvoiceStatus: {type: string, enum: [draft, open, paid]}
    Money:
      type: object
      required: [amount, currency]
      properties: {amount: {type: integer, format: int64}, currency: {type: string}}
    Invoice:
      type: object
      required: [id, status, total]
      properties:
        id: {type: string}
        status: {$ref: "#/components/schemas/InvoiceStatus"}
        total: {$ref: "#/components/schemas/Money"}
    NewInvoice:
      type: object
      required: [customer, total]
      properties: {customer: {type: string}, total: {$ref: "#/components/schemas/Money"}}
    InvoicePatch:
      type: object
      properties: {note: {type: string}}
    NewCredit:
      type: object
      required: [amount]
      properties: {amount: {type: integer, format: int64}, idempotency_key: {type: string}}
    Problem:
      type: object
      required: [title]
      properties: {title: {type: string}}
