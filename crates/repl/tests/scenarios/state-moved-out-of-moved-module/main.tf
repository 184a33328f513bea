module "m2" {
  source = "./m"
}
resource "terraform_data" "x" {}
moved {
  from = module.m
  to   = module.m2
}
moved {
  from = module.m.terraform_data.a
  to   = terraform_data.x
}
output "o" {
  value = [terraform_data.x.id, module.m2]
}
