resource "terraform_data" "key" {
  input = "key-1"
}

resource "terraform_data" "grant" {
  count = terraform_data.key.output != null ? 1 : 0
  input = "grant-1"
}

resource "terraform_data" "audit" {
  count = one(terraform_data.grant[*].output) != null ? 1 : 0
}
