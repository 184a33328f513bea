module "m" {
  source = "./m"
  count  = 0
}
removed {
  from = module.m.terraform_data.a
  lifecycle {
    destroy = false
  }
}
