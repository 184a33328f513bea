resource "terraform_data" "sg" {
  count = 2
}

module "db" {
  source = "./db"
  groups = terraform_data.sg[*].id
}
