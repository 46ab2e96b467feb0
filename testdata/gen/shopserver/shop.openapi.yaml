openapi: 3.0.3
info: {title: Shop, version: "1"}
paths:
  /orders/{id}:
    get:
      operationId: getOrder
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: Found, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
  /healthz:
    get:
      operationId: getHealthz
      responses:
        "204": {description: Up}
components:
  schemas:
    OrderState: {type: string, enum: [placed, shipped]}
    Order:
      type: object
      required: [id, state]
      properties: {id: {type: string}, state: {$ref: "#/components/schemas/OrderState"}}
