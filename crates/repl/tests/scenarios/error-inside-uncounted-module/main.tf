resource "terraform_data" "key" {
  input = "k-1"
}

resource "terraform_data" "role" {
  input = "r-1"
}

module "q" {
  source = "./q"
  count  = terraform_data.key.output != null ? 1 : 0
  role   = terraform_data.role.output
}
