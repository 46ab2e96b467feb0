openapi: 3.0.3
info:
  title: Customers
  version: "1"
paths:
  /customers/{id}:
    get:
      operationId: getCustomer
      parameters:
        - name: id
          in: path
          required: true
          schema: {type: string}
      responses:
        "200":
          description: The customer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Customer"}
        "404":
          description: There is no such customer.
components:
  schemas:
    Customer:
      type: object
      required: [id, email]
      properties:
        id: {type: string}
        email: {type: string}
